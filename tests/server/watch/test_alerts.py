"""The Atom feed, the webhook, and labelling from the list."""

import json

import feedparser
import pytest

from server.database.connection import db
from server.database.tables.watch import WatchStory
from server.store.stories import labelled_stories
from server.watch import alerts
from tests.ml.text.articles import RANT
from tests.server.watch.scene import Webhook

ATTACK = "=<!channel> <b>&\x08"


@pytest.fixture
def send(app):
    def send_all():
        with app.app_context():
            waiting = WatchStory.webhook_due_at.is_not(None)
            db.session.execute(db.update(WatchStory).where(waiting).values(webhook_due_at=1))
            while alerts.send_next():
                pass

    return send_all


def test_a_story_is_alerted_once_with_its_text_as_text(watch, scene, client, cli, send, monkeypatch):
    scene.give_poor_records([1, 2, 3])
    url = scene.article("/hoax", (f"=&lt;!channel&gt; &lt;b&gt;&amp; {RANT[0]}", RANT[1]))
    scene.spread(scene.article("/bridge"), [4, 5, 6])
    with Webhook() as hook:
        monkeypatch.setenv("FACTLIGHT_WATCH_WEBHOOK_URL", hook.url)
        hook.fail("/", 500)
        for those in ([1, 2, 3], range(4, 11), [11]):
            scene.spread(url, those, text=ATTACK)
            watch.settle()
            send()
    [message] = hook.messages
    assert "=&lt;!channel&gt; &lt;b&gt;&amp; BREAKING" in message["text"] and url in message["text"]
    feed = client.get("/watch/alerts.atom")
    [entry] = feedparser.parse(feed.text).entries
    assert entry.title.startswith("=<!channel> <b>& BREAKING") and entry.link == url
    assert "user1" not in feed.text + json.dumps(message)
    assert ",'=<!channel>" in cli("watch", "list", "--format", "csv").stdout


def test_labels_and_dismissals_take_effect_at_once(watch, scene, stories, api, client, app):
    scene.give_poor_records([1, 2, 3])
    scene.spread(url := scene.hoax(), [1, 2, 3])
    watch.settle()
    path = f"watch/stories/{stories()[0]['id']}"
    assert client.post(f"/api/v1/{path}/label", json={"label": "real"}).status_code == 401
    assert client.post("/api/v1/watch/stop").status_code == 401

    labelled = api("POST", f"{path}/label", {"label": "real"})
    assert labelled["story"]["verdict"] == "no_warning"
    assert "<entry>" not in client.get("/watch/alerts.atom").text
    with app.app_context():
        [kept] = labelled_stories()
    assert (kept.url, len(kept.engagements)) == (url, 3) and "globalist" in kept.text

    api("DELETE", f"labels/{labelled['label_id']}")
    assert stories()[0]["verdict"] == "likely_false"
    api("POST", f"{path}/dismiss", {})
    assert stories() == [] and stories(dismissed=True)[0]["dismissed"]
