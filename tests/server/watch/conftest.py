import time
import zlib

import pytest
from sqlalchemy import select

from server.database.connection import Base, db
from server.database.tables.watch import WatchLink
from server.watch import rejudging, state
from server.watch.checking import Checker
from server.watch.lease import Lease
from server.watch.stream import StreamReader
from server.watch.vetting import RecordVetter
from tests.server.watch.scene import RATINGS, Scene


@pytest.fixture
def scene(monkeypatch):
    with Scene() as scene:
        for name, value in scene.env.items():
            monkeypatch.setenv(name, value)
        yield scene


@pytest.fixture
def ratings_file(tmp_path):
    (path := tmp_path / "domain_pc1.csv").write_text(RATINGS)
    return path


class ByHand:
    """Watch's own loops, stepped by the test rather than by their threads."""

    def __init__(self, app, stream):
        self.app, self.stream = app, stream
        self.lease = Lease()
        self.reader, self.checker, self.vetter = (
            StreamReader(self.lease.name),
            Checker(app),
            RecordVetter(app),
        )

    def step_until(self, condition):
        deadline = time.monotonic() + 60
        while True:
            with self.app.app_context():
                self.lease.take()
                self.reader.step()
                if condition(state.current()):
                    return
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.01)

    def hear(self):
        self.step_until(lambda now: now.connected and (now.cursor or 0) == len(self.stream.log))

    def check(self):
        """Also those that wait for another try."""
        with self.app.app_context():
            for key in db.session.scalars(select(WatchLink.key).where(WatchLink.due_at.is_not(None))).all():
                self.checker.check(key)
            while rejudging.judge_stale():
                pass

    def vet_records(self):
        with self.app.app_context():
            self.vetter.step()

    def settle(self):
        self.hear()
        self.check()


@pytest.fixture
def watch(app, scene, cli, ratings_file, monkeypatch):
    monkeypatch.setattr("server.watch.checking.WAIT_FOR_VETTING", 30)  # whatever the machine's load
    monkeypatch.setattr("server.watch.vetting._SECONDS_BETWEEN_CALLS", 0)
    assert cli("import", "sources", ratings_file).exit_code == cli("watch", "start").exit_code == 0
    by_hand = ByHand(app, scene.stream)
    by_hand.hear()
    yield by_hand
    by_hand.reader.close()


@pytest.fixture
def stories(api):
    return lambda **query: api("GET", "watch", query_string=query)["stories"]


@pytest.fixture
def stored(app):
    """Every value in the database as one text, to show that something has left no trace."""

    def everything():
        with app.app_context():
            rows = [
                (t.name, row) for t in Base.metadata.sorted_tables for row in db.session.execute(select(t))
            ]
        packed = [
            value for name, row in rows if name == "watch_stories" for value in row if type(value) is bytes
        ]
        return repr([row for _, row in rows]) + repr([zlib.decompress(value) for value in packed])

    return everything
