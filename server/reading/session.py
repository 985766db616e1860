"""An HTTP session that reaches public addresses only and can be cut off at a deadline."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

import requests
from requests.adapters import HTTPAdapter
from requests_hardened import Config
from requests_hardened.client import HTTPSession
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

USER_AGENT = "Mozilla/5.0 (compatible; Factlight/1.0; reads one page at its user's request)"

# Their warnings quote the address being read.
for _library in ("requests_hardened", "urllib3"):
    logging.getLogger(_library).setLevel(logging.ERROR)

_open_sockets: ContextVar[list[socket.socket]] = ContextVar("open_sockets")


class _Watched(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        connection = super()._new_conn()
        _open_sockets.get().append(connection.dup())  # TLS detaches the original
        return connection


class _WatchedTls(_Watched, HTTPSConnection):
    pass


class _Pool(HTTPConnectionPool):
    ConnectionCls = _Watched


class _TlsPool(HTTPSConnectionPool):
    ConnectionCls = _WatchedTls


class GuardedSession(HTTPSession):  # type: ignore[misc]
    def __init__(self, allow_loopback: bool, seconds: float, user_agent: str = USER_AGENT) -> None:
        config = Config(
            ip_filter_enable=True,
            ip_filter_allow_loopback_ips=allow_loopback,
            never_redirect=True,
            default_timeout=None,
            user_agent_override=user_agent,
        )
        super().__init__(config)
        self.seconds_left = seconds
        self.trust_env = False  # a proxy would get round the address check, and .netrc would leak logins
        self.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        self.headers["Accept"] = "text/html,application/xhtml+xml,*/*;q=0.8"
        self.headers["Accept-Language"] = "en"
        self.headers["Accept-Encoding"] = "gzip, deflate"
        for adapter in self.adapters.values():
            if isinstance(adapter, HTTPAdapter):
                adapter.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _TlsPool}

    def get_redirect_target(self, resp: requests.Response) -> None:
        """None, or requests would read a redirect's whole body, however large."""

    @contextmanager
    def open(self, url: str) -> Iterator[requests.Response]:
        """One request. A socket timeout restarts with each byte, so a timer ends slow drips."""
        if self.seconds_left <= 0:
            raise requests.Timeout
        sockets: list[socket.socket] = []
        _open_sockets.set(sockets)
        expired = threading.Event()

        def cut_off() -> None:
            expired.set()
            for connection in sockets:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(self.seconds_left, cut_off)
        timer.daemon = True
        started = time.monotonic()
        timer.start()
        try:
            with self.get(url, stream=True, timeout=self.seconds_left) as response:
                yield response
        finally:
            timer.cancel()
            self.close()
            for connection in sockets:
                connection.close()
            self.seconds_left -= time.monotonic() - started
            if expired.is_set() or self.seconds_left <= 0:
                raise requests.Timeout  # also where the cut looked like the end of the body
