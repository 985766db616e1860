"""A clock that is wrong or has been set, and a disk that is full."""

import sys
import time

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from server.database.connection import db
from server.watch import expiry, lease, polling, state
from server.watch.lease import Lease
from server.watch.settings import DAY
from server.watch.threads import TaskPool
from tests.live import wait_for
from tests.server.watch.scene import key


@pytest.fixture
def set_clock(monkeypatch):
    """Only Watch's own modules see the wrong time, as the stream's server has the right one."""

    def set_wrong_by(seconds):
        for name, module in list(sys.modules.items()):
            if name.startswith("server.watch") and hasattr(module, "time"):
                monkeypatch.setattr(module, "time", lambda: time.time() + seconds)

    return set_wrong_by


def test_after_a_crash_and_a_clock_set_back_it_reads_on(
    watch, scene, app, cli, stories, set_clock, monkeypatch
):
    cli("watch", "add", feed := scene.site.serve("/feed.xml", '<rss version="2.0"><channel/></rss>'))
    scene.spread(scene.hoax(), [1, 2, 3])
    watch.hear()
    with app.app_context():
        polling.poll("feed", feed)
        watch.lease.take()
    set_clock(-5 * 3_600)
    assert "up to date" not in cli("watch", "status").stdout

    with app.app_context():
        successor = Lease()
        assert not successor.take()
        monkeypatch.setattr(lease, "monotonic", lambda: time.monotonic() + lease.LEASE_SECONDS + 1)
        assert successor.take()
        polling.Poller(app).step()
        watch.checker.step()
    wait_for(lambda: stories() and scene.site.asked.count("/feed.xml") == 2)


@pytest.mark.parametrize("days", [90, -90])
def test_a_wrong_clock_loses_no_record_and_no_event(
    watch, scene, app, api, stories, account, set_clock, days
):
    scene.give_poor_records([1])
    watch.hear()
    watch.vet_records()
    watch.reader.close()
    set_clock(days * DAY)
    with app.app_context():
        expiry.Expiry().step()  # before the stream has said what time it is
    scene.spread(scene.hoax(), [1, 2, 3])
    watch.settle()
    with app.app_context():
        expiry.Expiry().step()
    assert account(key(1))["badge"] == "not_credible" and len(stories(since="1h")) == 1
    status = api("GET", "watch/status")
    assert (status["malformed"], status["behind_seconds"] < 600) == (0, True)
    assert f"90 days {'ahead' if days > 0 else 'behind'}" in status["warnings"][0]


def test_time_that_has_really_passed_is_believed_in_the_end(watch, scene, app, stored, set_clock):
    scene.stream.post(1, scene.article("/unspread"))
    watch.hear()
    set_clock(3 * DAY)
    with app.app_context():
        state.turn_off()
        for _ in range(12):
            expiry.Expiry().step()
    assert "/unspread" not in stored()


def test_a_full_disk_is_named(watch, app, cli):
    def refuse(_connection, _cursor, statement, *_):
        if statement.startswith("UPDATE"):
            raise OperationalError(statement, None, Exception("database or disk is full"))

    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", refuse)
    TaskPool(app, 1).start("renew", watch.lease.take).join()
    said = cli("watch", "status").stdout
    assert "disk is probably full" in said and "factlight serve" not in said
