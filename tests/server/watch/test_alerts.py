"""The Atom feed, the webhook, and labelling from the list."""

import json
import time

import feedparser
import pytest

from server.database.connection import db
from server.database.tables.watch import WatchStory
from server.store.stories import labelled_stories
from server.watch import webhook
from tests.ml.text.articles import RANT
from tests.server.watch.scene import Webhook

ATTACK = "=<!channel> <b>&\x08"


@pytest.fixture
def send(app, monkeypatch):
    monkeypatch.setattr(webhook, "SECONDS_BETWEEN", 0)

    def send_one(sender=None):
        with app.app_context():
            waiting = WatchStory.webhook_due_at.is_not(None)
            db.session.execute(db.update(WatchStory).where(waiting).values(webhook_due_at=1))
            db.session.commit()
            (sender or webhook.Webhook()).send_next()

    return send_one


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
    assert f"/watch#{entry.id.rpartition(':')[2]}" in entry.content[0].value
    assert "user1" not in feed.text + json.dumps(message)
    assert ",'=<!channel>" in cli("watch", "list", "--format", "csv").stdout


def test_only_two_grounds_give_an_alert_and_a_case(watch, scene, stories, api, client):
    scene.give_poor_records([1, 2, 3])
    scene.spread(scene.hoax("/two-grounds"), [1, 2, 3], at=time.time() - 7_200)
    scene.spread(scene.hoax("/wording"), range(10, 60))
    watch.settle()
    sure, worded = stories()
    assert [(s["verdict"], s["alerted"]) for s in (sure, worded)] == [
        ("likely_false", True),
        ("likely_false", False),
    ]
    assert client.get("/watch/alerts.atom").text.count("<entry>") == 1
    assert [case["id"] for case in api("GET", "cases")["cases"]] == [sure["case"]] and worded["case"] is None
    case = api("POST", f"watch/stories/{worded['id']}/case", {})["case"]
    assert "user1" not in json.dumps(api("GET", f"cases/{case}"))


def test_a_webhook_is_paced_and_its_faults_are_shown(watch, scene, api, send, monkeypatch):
    scene.give_poor_records([1, 2, 3])
    for path in ("/a", "/b"):
        scene.spread(scene.hoax(path), [1, 2, 3])
    watch.settle()
    with Webhook() as hook:
        monkeypatch.setenv("FACTLIGHT_WATCH_WEBHOOK_URL", f"{hook.url}/secret")
        with monkeypatch.context() as impatient:
            impatient.setattr(webhook, "SECONDS_TO_ANSWER", 0.2)
            hook.fail("/", None)
            send()
        [warning] = api("GET", "watch/status")["warnings"]
        assert "did not answer" in warning and "secret" not in warning

        hook.fail("/", 429, headers={"Retry-After": 60})
        for sender in [webhook.Webhook()] * 2:
            send(sender)
        monkeypatch.setattr(webhook, "SECONDS_BETWEEN", 60)
        for sender in [webhook.Webhook()] * 2:
            send(sender)
        assert (len(hook.requests), len(hook.messages)) == (3, 1)
        send()
    assert len(hook.messages) == 2 and api("GET", "watch/status")["warnings"] == []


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
