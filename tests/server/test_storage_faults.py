import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from flask import Flask, request

from ml.support.errors import InputError
from server.home import open_home
from server.settings import Settings
from server.web import large_bodies
from tests.live import factlight, wait_for


def test_a_folder_that_takes_no_writes_is_named(tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    ended = factlight(tmp_path / "home", "account", "x:1", preexec_fn=no_room)
    assert ended.returncode == 1
    assert f"{tmp_path / 'home'} cannot be written to" in ended.stderr


def test_an_old_sqlite_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(InputError, match=r"needs 3\.35"):
        open_home(Settings.load())


def test_large_bodies_take_turns_and_smaller_ones_pass():
    app, started, finish = Flask(__name__), [], Event()

    def send(size):
        with app.test_request_context(method="POST", environ_overrides={"CONTENT_LENGTH": str(size)}):
            large_bodies.run_limited(lambda: (started.append(request.content_length), finish.wait(30)))

    with ThreadPoolExecutor(4) as callers:
        sent = [callers.submit(send, size) for size in (20_000_000, 20_000_000, 2_000_000, 20)]
        wait_for(lambda: len(started) >= 3)
        waiting = sorted(started)
        finish.set()
    assert waiting == [20, 2_000_000, 20_000_000]
    assert (len(started), [call.exception() for call in sent]) == (4, [None] * 4)
