"""The owner's server on this computer: found if it runs, started if not."""

import hmac
import os
import secrets
import socket
import subprocess
import threading
import time
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path

from desktop.remote.client import Client, ServerError

HOST = "127.0.0.1"
START_SECONDS = 180
SHARED = "This computer's server has a public URL, so it needs a token. Choose Server > Connect."


class LocalServer:
    def __init__(self, home: Path, token_file: Path, command: Sequence[str], port: int) -> None:
        self.home = home
        self.port = port
        self.process: subprocess.Popen[bytes] | None = None
        self._token_file = token_file
        self._command = command
        self._starting = threading.Lock()
        self._stopped = threading.Event()

    def reach(self) -> Client:
        with self._starting:
            return self._owner_client() or self._start()

    def stop(self) -> None:
        """End the server for good, if this app started it."""
        self._stopped.set()
        with self._starting:
            self._end_process()

    @property
    def _started_one(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def _owner_client(self) -> Client | None:
        """Any program could hold the port, so the server first proves that it knows the token already."""
        address, challenge = f"http://{HOST}:{self.port}", secrets.token_hex(16)
        try:
            proof = Client(address, local=True).health(challenge).proof or ""
            token = self._token_file.read_text(encoding="utf-8").strip()
        except ServerError as error:
            if error.status == HTTPStatus.UNAUTHORIZED and self._started_one:
                raise ServerError(SHARED) from None
            return None
        except FileNotFoundError:
            return None
        expected = hmac.new(token.encode(), f"{self.port}:{challenge}".encode(), "sha256").hexdigest()
        return (
            Client(address, token, local=True)
            if hmac.compare_digest(proof.encode(), expected.encode())
            else None
        )

    def _start(self) -> Client:
        log = self.home / "desktop-server.log"  # only what goes wrong before the server's own log is open
        if not self._stopped.is_set() and not self._started_one:
            self.port = _free_port(self.port)
            with log.open("wb") as errors:
                self.process = subprocess.Popen(
                    [*self._command, "--background", "--host", HOST, "--port", str(self.port)],
                    env={**os.environ, "FACTLIGHT_HOME": str(self.home)},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        deadline = time.monotonic() + START_SECONDS
        while not self._stopped.wait(0.1) and time.monotonic() < deadline:
            if client := self._owner_client():
                return client
            if not self._started_one:
                break
        self._end_process()
        raise ServerError(f"The local server did not start. Its messages are in {log} and server.log.")

    def _end_process(self) -> None:
        if self.process is None:
            return
        self.process.terminate()
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


def _free_port(wanted: int) -> int:
    """The usual port, where the extension looks, unless another program holds it."""
    try:
        listener = socket.create_server((HOST, wanted))
    except OSError:
        listener = socket.create_server((HOST, 0))
    with listener:
        return int(listener.getsockname()[1])
