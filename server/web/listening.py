"""The server's socket."""

import errno
import socket
from time import sleep

from ml.support.errors import InputError

_RETRY_SECONDS = 5


def listen(host: str, port: int, wait: bool = False) -> socket.socket:
    """With `wait`, a port that is in use is taken as soon as it is free."""
    while True:
        try:
            return _bound("127.0.0.1" if host == "localhost" else host, port)
        except OSError as error:
            is_taken = error.errno == errno.EADDRINUSE
            if not (wait and is_taken):
                hint = "Factlight may be running already; `factlight doctor` will say. " if is_taken else ""
                raise InputError(
                    f"Cannot listen on {host}:{port} ({error.strerror}). {hint}Try another --port."
                ) from error
        sleep(_RETRY_SECONDS)


def _bound(host: str, port: int) -> socket.socket:
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.socket(family)
    try:
        # On Windows SO_REUSEADDR, which waitress sets, would let a second server share the port.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind(address)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def own_host(host: str) -> str:
    """Where this machine reaches a server that listens on `host`."""
    return {"localhost": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def answers(port: int, host: str = "127.0.0.1") -> bool:
    """Something listens there."""
    try:
        socket.create_connection((host, port), timeout=5).close()
    except OSError:
        return False
    return True
