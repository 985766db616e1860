"""Which server the app talks to: the local one, or a team's."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from desktop.remote.client import Client, Health, ServerError, Unreachable
from desktop.remote.local import LocalServer
from ml.support.files import replacing


class Team(BaseModel):
    address: str
    token: str = Field(repr=False)


def team_from(address: str, token: str) -> Team:
    """What a user typed, tidied. The token travels encrypted unless they spell out http://."""
    address, token = address.strip(), token.strip()
    parts = urlsplit(address if "://" in address else f"https://{address}")
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise ValueError("Give the server's address, such as https://factlight.example.org.")
    if not (token and token.isascii() and token.isprintable()):
        raise ValueError("Give the token that the server's admin made for you.")
    path = parts.path.rstrip("/").removesuffix("/api/v1")
    return Team(address=f"{parts.scheme}://{parts.netloc}{path}", token=token)


class Connection:
    """Every method may block, so call them off the UI thread. The attributes can be read anywhere."""

    def __init__(self, local: LocalServer) -> None:
        self.local = local
        self.team: Team | None = None
        self.health: Health | None = None
        self._client: Client | None = None
        self._team_file: Path = local.home / "desktop-team.json"
        self._lock = threading.Lock()

    @contextmanager
    def client(self) -> Iterator[Client]:
        """After a call that got no answer, the next looks for the server afresh and restarts a local one."""
        with self._lock:
            if self._client is None:
                if self._team_file.exists():
                    self.team = Team.model_validate_json(self._team_file.read_bytes())
                self._client, self.health = self._reach(self.team)
            client = self._client
        try:
            yield client
        except Unreachable:
            with self._lock:
                if self._client is client:
                    self._client = self.health = None
            raise

    def switch(self, team: Team | None) -> None:
        """Nothing changes unless the new server answers and accepts the token."""
        client, health = self._reach(team)
        with self._lock:
            if team is None:
                self._team_file.unlink(missing_ok=True)
            else:
                with replacing(self._team_file, mode=0o600) as draft:
                    draft.write_text(team.model_dump_json(), encoding="utf-8")
            self.team, self._client, self.health = team, client, health

    def _reach(self, team: Team | None) -> tuple[Client, Health]:
        client = Client(team.address, team.token) if team else self.local.reach()
        health = client.health()
        if health.role is None:
            raise ServerError(f"The server at {client.address} does not accept this token.", 401)
        return client, health
