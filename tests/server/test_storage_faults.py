import resource
import sqlite3
from threading import Thread

import pytest
from flask import Flask

from ml.errors import InputError
from server.home import open_home
from server.settings import Settings
from server.web import memory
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


def test_large_bodies_take_turns_and_small_ones_pass():
    app, budget, taken = Flask(__name__), memory.BodyBudget(), []

    def sending(size):
        return app.test_request_context(method="POST", environ_overrides={"CONTENT_LENGTH": str(size)})

    def send(size):
        with sending(size):
            budget.take()
            taken.append(size)
            budget.give_back(None)

    with sending(20_000_000):
        budget.take()
        threads = [Thread(target=send, args=(size,)) for size in (20_000_000, 2_000_000)]
        for thread in threads:
            thread.start()
        wait_for(lambda: taken)
        threads[0].join(0.2)
        assert taken == [2_000_000]
        budget.give_back(None)
    threads[0].join()
    assert taken == [2_000_000, 20_000_000]
