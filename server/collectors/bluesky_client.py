"""Calls to Bluesky's API: anonymous ones, and searches under a login that is kept between jobs."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import requests
from pydantic import BaseModel

from ml.support.files import replacing
from server.collectors.base import Json
from server.collectors.bluesky_replies import data_server_in
from server.collectors.faults import MALFORMED, PlatformError, fault_for
from server.collectors.settings import CollectorSettings

REFUSED_LOGIN = (400, 401)


class _Login(BaseModel):
    server: str  # the one that holds the account, which passes searches on
    access_token: str
    refresh_token: str


class BlueskyClient:
    def __init__(self, settings: CollectorSettings, home: Path) -> None:
        self._settings = settings
        self._http = requests.Session()
        self._http.headers["User-Agent"] = "Factlight"
        # Bluesky allows 300 logins a day, so the session is kept: one file for each server and handle.
        owner = sha256(f"{settings.bluesky_url} {settings.bluesky_handle}".encode()).hexdigest()[:12]
        self._session_file = home / f"bluesky-{owner}.session"
        self._login: _Login | None = None

    def ask(self, method: str, **params: Any) -> Json:
        return self._call("GET", self._settings.bluesky_public_url, method, params=params)

    def search(self, **params: Any) -> Json:
        def search_as(login: _Login) -> Json:
            self._login = login
            return self._call(
                "GET", login.server, "app.bsky.feed.searchPosts", login.access_token, params=params
            )

        if known := self._login or self._saved_login():
            for has_expired in (False, True):
                try:
                    return search_as(self._refresh(known) if has_expired else known)
                except PlatformError as error:
                    if error.status not in REFUSED_LOGIN:  # else the token has expired or was revoked
                        raise
        return search_as(self._log_in())

    def _call(self, verb: str, server: str, method: str, token: str | None = None, **content: Any) -> Json:
        try:
            response = self._http.request(
                verb,
                f"{server}/xrpc/{method}",
                headers={"Authorization": f"Bearer {token}"} if token else None,
                auth=lambda request: request,  # or a .netrc entry would replace the token
                timeout=self._settings.collect_timeout,
                allow_redirects=False,
                **content,
            )
        except requests.RequestException:
            raise fault_for("Bluesky", None, {}) from None
        with suppress(ValueError):
            if response.status_code == 200 and isinstance(reply := response.json(), dict):
                return reply
        raise fault_for("Bluesky", response.status_code, response.headers)

    def _log_in(self) -> _Login:
        settings = self._settings
        credentials = {
            "identifier": (settings.bluesky_handle or "").strip().removeprefix("@"),
            "password": settings.bluesky_password and settings.bluesky_password.get_secret_value(),
        }
        try:
            session = self._call(
                "POST", settings.bluesky_url, "com.atproto.server.createSession", json=credentials
            )
        except PlatformError as error:
            if error.status in REFUSED_LOGIN:
                raise PlatformError("Bluesky did not accept the handle and app password.", 401) from None
            raise
        return self._keep(session, settings.bluesky_url)

    def _refresh(self, login: _Login) -> _Login:
        session = self._call("POST", login.server, "com.atproto.server.refreshSession", login.refresh_token)
        return self._keep(session, login.server)

    def _keep(self, session: Json, server: str) -> _Login:
        with suppress(*MALFORMED):
            server = data_server_in(session["didDoc"])
        login = _Login(server=server, access_token=session["accessJwt"], refresh_token=session["refreshJwt"])
        # Losing the file costs only a login.
        with suppress(OSError), replacing(self._session_file, mode=0o600) as draft:
            draft.write_text(login.model_dump_json(), encoding="utf-8")
        return login

    def _saved_login(self) -> _Login | None:
        with suppress(OSError, ValueError):
            return _Login.model_validate_json(self._session_file.read_bytes())
        return None

    def close(self) -> None:
        self._http.close()
