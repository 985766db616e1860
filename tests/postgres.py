"""A throwaway Postgres on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")) or [shutil.which("pg_ctl")]
    assert found[-1], "These tests need Postgres. Install it with: make system-packages"
    return Path(found[-1]).parent


class Postgres:
    def __init__(self):
        self.folder, self.port, self._names = Path(tempfile.mkdtemp()), free_port(), count()
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root
        if self._user:
            shutil.chown(self.folder, self._user)
        self.run(
            "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        self.start()

    def run(self, program, *arguments):
        command = [_programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-t", "120", "start")

    def stop(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = f"test{next(self._names)}"
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
