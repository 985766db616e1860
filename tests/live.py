"""Real `factlight` processes for tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests

from tests.offline import OFFLINE

FACTLIGHT = [sys.executable, "-P", "-m", "server"]


def environment(home, **settings):
    """The caller's own Factlight settings never leak into a test."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("FACTLIGHT_")}
    return clean | OFFLINE | {"FACTLIGHT_HOME": str(home), "FACTLIGHT_ALLOW_LOOPBACK_FETCH": "1"} | settings


def factlight(home, *arguments, env=None, **options):
    command = [*FACTLIGHT, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8"} | options
    return subprocess.run(command, env=environment(home, **(env or {})), check=False, **options)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return value


def end_with_children(pid):
    family = [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(family, timeout=10)


class LiveServer:
    """Starts again on the same port. `env` holds further FACTLIGHT_ variables."""

    def __init__(self, home, env=None, arguments=()):
        self.home, self.env, self.arguments = Path(home), env or {}, arguments
        self.log = self.home.with_name(f"{self.home.name}.log")
        self.port, self.process = 0, None

    def start(self):
        if self.process and self.process.poll() is None:
            return self
        self.home.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*FACTLIGHT, "serve", "--port", str(self.port), *self.arguments],
                env=environment(self.home, **self.env),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        address = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])
        self.sign_in_link = self.process.stdout.readline().split()[-1]
        owner = self.home / "owner.token"
        self.token = (
            owner.read_text() if owner.exists() else self.run("token", "create", "--role", "admin").stdout
        ).strip()
        return self

    def _end(self, how):
        if self.process:
            how(self.process)
            self.process.wait()
            self.process.stdout.close()

    def stop(self):
        self._end(subprocess.Popen.terminate)

    def kill(self):
        self._end(subprocess.Popen.kill)

    def call(self, method, path, **options):
        """An API call as the owner."""
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.url}/api/v1/{path}", headers=headers, timeout=120, **options)

    def run(self, *arguments, **options):
        """A command on this server's home."""
        return factlight(self.home, *arguments, env=self.env, **options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
