"""Whether a Bluesky account has opted out of algorithmic recommendations.

Bluesky's public API does not serve that record. It is read from the server that holds the account (its
PDS), which the account's DID document names.
"""

from contextlib import suppress
from threading import Lock
from time import monotonic
from urllib.parse import quote, unquote, urlencode, urlsplit

import orjson
import requests
from cachetools import LRUCache, TTLCache

from server.collectors.base import Json
from server.collectors.bluesky_replies import VISIBILITY, data_server_in, is_opt_out
from server.collectors.faults import MALFORMED, PlatformError, RateLimited, fault_for
from server.collectors.settings import CollectorSettings
from server.reading.session import GuardedSession

_DIRECTORY = "Bluesky's directory of accounts"
_DATA_SERVER = "A Bluesky account's own server"
_MAX_REPLY_BYTES = 100_000


class OptOuts:
    def __init__(
        self, settings: CollectorSettings, allow_loopback: bool, answers_kept_for: float = 600
    ) -> None:
        self._settings, self._allow_loopback = settings, allow_loopback
        chosen = (settings.plc_url, settings.bluesky_url, settings.bluesky_public_url)
        self._operators_servers = set(map(_origin, chosen))
        self._limited_until: LRUCache[str, float] = LRUCache(1_000)  # by server
        self._answers: TTLCache[str, bool | None] = TTLCache(1_000, answers_kept_for)
        self._lock = Lock()
        self._http = requests.Session()  # keeps the connection to the directory open

    def has_opted_out(self, did: str) -> bool | None:
        """None when the account's own server gives no clear answer.

        Raises PlatformError for what concerns many accounts: a rate limit, or a fault of the directory.
        """
        with self._lock:
            if did in self._answers:
                return self._answers[did]
        document = None if did.startswith("did:web:") else self._from_directory(did)
        answer = None
        try:
            answer = self._ask_own_server(did, document)
        except RateLimited:
            raise
        except (PlatformError, *MALFORMED):
            pass
        with self._lock:
            self._answers[did] = answer
        return answer

    def _from_directory(self, did: str) -> Json:
        status, document = self._get(_DIRECTORY, f"{self._settings.plc_url}/{quote(did, safe=':')}")
        if status not in (200, 404, 410):  # the last two: it knows no such account
            raise fault_for(_DIRECTORY, status, {})
        return document

    def _ask_own_server(self, did: str, document: Json | None) -> bool | None:
        if document is None:
            host = unquote(did.removeprefix("did:web:"))
            _, document = self._get(_DATA_SERVER, f"https://{host}/.well-known/did.json")
        query = urlencode({"repo": did, "collection": VISIBILITY, "rkey": "self"})
        url = f"{data_server_in(document)}/xrpc/com.atproto.repo.getRecord?{query}"
        status, reply = self._get(_DATA_SERVER, url)
        if status == 200:
            return is_opt_out(reply["value"])
        return False if reply.get("error") == "RecordNotFound" else None

    def _get(self, title: str, url: str) -> tuple[int, Json]:
        try:
            server = _origin(url)
            with self._lock:
                seconds_left = self._limited_until.get(server, 0) - monotonic()
            if seconds_left > 0:
                raise RateLimited(f"{title}'s rate limit was reached.", seconds_left)
            response, body = self._download(url)
        except (requests.RequestException, ValueError):
            raise fault_for(title, None, {}) from None
        if isinstance(fault := fault_for(title, response.status_code, response.headers), RateLimited):
            with self._lock:
                self._limited_until[server] = monotonic() + fault.seconds
            raise fault
        with suppress(ValueError):
            if isinstance(reply := orjson.loads(body), dict):
                return response.status_code, reply
        raise fault

    def _download(self, url: str) -> tuple[requests.Response, bytes]:
        """An account's holder chooses its server, so only public addresses are contacted for it."""
        seconds = self._settings.collect_timeout
        if _origin(url) in self._operators_servers:
            opened = self._http.get(url, timeout=seconds, allow_redirects=False, stream=True)
        else:
            opened = GuardedSession(self._allow_loopback, seconds, "Factlight").open(url)  # type: ignore[assignment]
        with opened as response:
            body = b""
            for chunk in response.iter_content(16_384):
                if len(body := body + chunk) > _MAX_REPLY_BYTES:
                    raise requests.ConnectionError
        return response, body

    def close(self) -> None:
        self._http.close()


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()
