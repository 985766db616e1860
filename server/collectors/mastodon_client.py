"""Calls to one Mastodon server: the operator's own, or a stranger's behind the private-address guard."""

from collections.abc import Sequence
from typing import Any

import requests
from mastodon import Mastodon, MastodonError
from requests_hardened.ip_filter import InvalidIPAddress

from server.collectors.base import Context, Json
from server.collectors.faults import MALFORMED, PlatformError, fault_for
from server.reading.session import GuardedSession

MAX_REPLY_BYTES = 8_000_000


class _Transport:
    """Stands in for Mastodon.py's session. It follows no redirect, and keeps the last reply."""

    def __init__(self, context: Context, own: bool) -> None:
        self._allow_loopback, self._seconds = context.allow_loopback, context.settings.collect_timeout
        self.session = requests.Session() if own else None
        self.last: requests.Response | None = None

    def request(self, method: str, url: str, **options: Any) -> requests.Response:
        self.last = None
        if self.session:
            options |= {"timeout": self._seconds, "allow_redirects": False}
            self.last = self.session.request(method, url, **options)
        else:
            self.last = self._guarded(requests.Request(method, url, params=options["params"]).prepare().url)
        return self.last

    def _guarded(self, url: str | None) -> requests.Response:
        """Only the address is passed on, so no credential can be."""
        with GuardedSession(self._allow_loopback, self._seconds).open(str(url)) as response:
            body = bytearray()
            for chunk in response.iter_content(65_536):
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise requests.ConnectionError
        response._content = bytes(body)
        return response


class _Api(Mastodon):
    def timeline_is_available(self, *_: Any, **__: Any) -> bool:
        """Asking would take a request, and a "no" would write the article's link in a warning."""
        return True


class MastodonServer:
    def __init__(self, base_url: str, context: Context, *, own: bool) -> None:
        settings = context.settings
        self.base_url = base_url
        self._transport = _Transport(context, own)
        self._api = _Api(
            api_base_url=base_url,
            session=self._transport,  # type: ignore[arg-type]
            ratelimit_method="throw",
            # Stating a version saves the request that would ask for it.
            mastodon_version="4.3.0",
            version_check_mode="created",
            user_agent="Factlight",
        )
        if own and settings.mastodon_token:
            self._api.access_token = settings.mastodon_token.get_secret_value()

    def ask(self, call: str, *arguments: Any, **params: Any) -> Any:
        try:
            reply = getattr(self._api, call)(*arguments, **params)
        except (MastodonError, *MALFORMED) as error:
            raise self._fault(error.__context__) from None
        if self._transport.last is not None and self._transport.last.is_redirect:
            raise self._fault(None)
        return reply

    def account(self, call: str, name: str) -> Json | None:
        try:
            return dict(self.ask(call, name))
        except PlatformError as error:
            if error.status in (200, 301, 302, 307, 308, 404, 410):  # 200: a website, not a server
                return None
            raise

    def statuses(self, ids: Sequence[str]) -> list[Json]:
        """Those that still exist. Only Mastodon's own word counts, not a proxy's or a parked domain's."""
        try:
            found = list(self.ask("statuses", list(ids)))
            if not self._last_body().startswith(b"["):
                raise self._fault(None)
        except PlatformError as error:
            if error.status != 404:  # Mastodon before 4.3 has no such call
                raise
            found = []
        # The batch also leaves out authors whom the server has limited, so each absence is confirmed.
        listed = {str(status["id"]) for status in found}
        return found + [status for i in ids if i not in listed and (status := self._status(i))]

    def _status(self, status_id: str) -> Json | None:
        try:
            return dict(self.ask("status", status_id))
        except PlatformError as error:
            if error.status in (404, 410) and self._last_body().startswith(b'{"error"'):
                return None
            raise

    def _last_body(self) -> bytes:
        return b"" if self._transport.last is None else self._transport.last.content.lstrip()

    def address_of_account(self, handle: str) -> str | None:
        """Where a handle's account lives, when its domain is not its server's (WebFinger)."""
        try:
            url = f"{self.base_url}/.well-known/webfinger"
            reply = self._transport.request("GET", url, params={"resource": f"acct:{handle}"})
            if reply.is_redirect:
                return reply.headers["Location"]
            return str(next(link["href"] for link in reply.json()["links"] if link["rel"] == "self"))
        except (requests.RequestException, StopIteration, *MALFORMED):
            return None

    def _fault(self, cause: BaseException | None) -> PlatformError:
        if isinstance(cause, InvalidIPAddress):
            return PlatformError("That Mastodon server is on a private network, so it was not contacted.")
        reply = self._transport.last
        return fault_for("Mastodon", *((None, {}) if reply is None else (reply.status_code, reply.headers)))

    def close(self) -> None:
        if self._transport.session:
            self._transport.session.close()
