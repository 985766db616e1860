"""Expiry and the disk cap."""

import time
from hashlib import sha256

from server.database.connection import db
from server.watch import expiry, intake
from server.watch.events import LinkPost
from server.watch.settings import DAY, watch_settings
from tests.server.watch.scene import LOW_RATED, key


def expire(app, days_on):
    with app.app_context():
        expiry.expire(watch_settings(), time.time() + days_on * DAY)


def test_links_are_forgotten_in_time_but_labelled_stories_never(watch, scene, app, api, stories, stored):
    scene.spread(scene.article("/unspread"), [1, 2])
    scene.spread(scene.article("/spread"), [3, 4, 5])
    scene.spread(labelled := scene.hoax("/labelled"), [6, 7, 8])
    scene.give_poor_records([9])
    watch.settle()
    api("POST", "labels", {"url": labelled, "label": "fake"})

    def left():
        everything = stored()
        return {trace for trace in ("/unspread", "user1", "/spread", "user3", "user9") if trace in everything}

    expire(app, 1.9)
    assert len(left()) == 5
    expire(app, 2.1)
    assert left() == {"/spread", "user3", "user9"}
    expire(app, 31)
    assert left() == set()
    assert [(story["url"], len(story["sharers"])) for story in stories()] == [(labelled, 3)]


def test_the_cap_drops_the_oldest_and_holds_on_disk(watch, scene, app, api, stories, stored, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_WATCH_DISK_MB", "2")
    scene.spread(labelled := scene.hoax(), [1, 2, 3], at=time.time() - 9_000)
    watch.settle()
    api("POST", "labels", {"url": labelled, "label": "fake"})

    def share(n):
        noise = sha256(str(n).encode()).hexdigest()
        link = f"https://{LOW_RATED[0]}/story-{n}-{noise}"
        return LinkPost(key(noise[:24]), f"at://{noise}", time.time() - 8_000 + n, [link], noise * 3)

    with app.app_context():
        is_sqlite = db.engine.dialect.name == "sqlite"

        def file_size():
            return db.session.scalar(db.text("PRAGMA page_count")) * 4_096 if is_sqlite else 0

        before = file_size()
        for start in range(0, 4_000, 100):
            intake.take(map(share, range(start, start + 100)))
            db.session.commit()
            expiry.Expiry().step()
        assert file_size() - before < 2_000_000
    everything = stored()
    assert "story-3999-" in everything and "story-1000-" not in everything
    assert 1_000_000 < api("GET", "watch/status")["disk_bytes"] < 2_000_000
    assert [story["url"] for story in stories()] == [labelled]
