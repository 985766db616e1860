"""Calls to Bluesky: anonymous ones, and searches under a login that is kept between jobs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import httpx
from atproto_client import Client, Session
from atproto_client.exceptions import NetworkError
from atproto_client.models.dot_dict import DotDict
from atproto_client.request import Request
from atproto_core.exceptions import AtProtocolError

from ml.support.files import replacing
from server.collectors.base import Json
from server.collectors.faults import PlatformError, fault_for
from server.collectors.settings import CollectorSettings

# It logs each request's address, which holds the article's.
logging.getLogger("httpx").setLevel(logging.WARNING)

REFUSED_LOGIN = (400, 401)
NO_SUCH_RECORD = (400, 404, 501)
VISIBILITY = "app.bsky.actor.contentVisibilityDeclaration"


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (AtProtocolError, httpx.HTTPError) as error:
        if response := getattr(error, "response", None):
            raise fault_for("Bluesky", response.status_code, response.headers) from None
        silent = isinstance(error, NetworkError | httpx.HTTPError)
        raise fault_for("Bluesky", None if silent else 200, {}) from None
    except ValueError:
        raise fault_for("Bluesky", 200, {}) from None


def _query(client: Client, method: str, params: Json) -> Json:
    # Plain JSON rather than the typed models, which refuse a whole page for one odd post.
    with _translated():
        given = DotDict({name: value for name, value in params.items() if value is not None})
        content = client.invoke_query(method, params=given).content
    if not isinstance(content, dict):
        raise fault_for("Bluesky", 200, {})
    return content


class BlueskyClient:
    def __init__(self, settings: CollectorSettings, home: Path) -> None:
        self._settings = settings
        self._public = Client(settings.bluesky_public_url, Request(timeout=settings.collect_timeout))
        self._private: Client | None = None
        # Bluesky allows 300 logins a day, so the session is kept: one file for each server and handle.
        owner = sha256(f"{settings.bluesky_url} {settings.bluesky_handle}".encode()).hexdigest()[:12]
        self._session_file = home / f"bluesky-{owner}.session"

    def ask(self, method: str, **params: Any) -> Json:
        return _query(self._public, method, params)

    def has_opted_out(self, did: str) -> bool:
        """Whether the account has asked to be left out of algorithmic recommendations."""
        try:
            record = self.ask("com.atproto.repo.getRecord", repo=did, collection=VISIBILITY, rkey="self")
        except PlatformError as error:
            if error.status in NO_SUCH_RECORD:
                return False
            raise
        return record["value"].get("hideFromAlgorithmicRecommendations") is True

    def search(self, **params: Any) -> Json:
        if self._private is None and (saved := self._saved_session()):
            try:
                return self._search_with(self._new_client(saved), params)
            except PlatformError as error:
                if error.status not in REFUSED_LOGIN:  # else it has expired or was revoked
                    raise
        return self._search_with(self._private or self._new_client(None), params)

    def _search_with(self, client: Client, params: Json) -> Json:
        self._private = None
        try:
            reply = _query(client, "app.bsky.feed.searchPosts", params)
        except PlatformError:
            client.request.close()
            raise
        self._private = client
        return reply

    def _new_client(self, saved_session: str | None) -> Client:
        settings = self._settings
        client = Client(settings.bluesky_url, Request(timeout=settings.collect_timeout))
        client.on_session_change(self._keep_session)
        password = settings.bluesky_password and settings.bluesky_password.get_secret_value()
        handle = (settings.bluesky_handle or "").strip().removeprefix("@")
        try:
            with _translated():
                client.login(handle, password, saved_session, fetch_bsky_profile=False)
        except PlatformError as error:
            client.request.close()
            if error.status in REFUSED_LOGIN:
                raise PlatformError("Bluesky did not accept the handle and app password.", 401) from None
            raise
        return client

    def _saved_session(self) -> str | None:
        with suppress(OSError, ValueError, AtProtocolError):
            saved = self._session_file.read_text("utf-8")
            return saved if Session.decode(saved).access_jwt_payload.exp else None
        return None

    def _keep_session(self, _event: object, session: Session) -> None:
        # Losing the session costs only a login.
        with suppress(OSError), replacing(self._session_file, mode=0o600) as draft:
            draft.write_text(session.export(), encoding="utf-8")

    def close(self) -> None:
        for client in filter(None, (self._public, self._private)):
            client.request.close()
