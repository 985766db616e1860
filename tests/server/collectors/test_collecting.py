"""From a request to stored posts, verdicts and badges."""

import json
import time

import pytest

from server.database.connection import db
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.database.tables.collecting import CollectedPost
from server.evidence.ratings.overrides import set_override
from server.store.accounts import erase
from server.watch.events import LinkPost
from server.watch.intake import take
from tests.server.collectors.bench import STORY
from tests.server.collectors.fakes import FakeBluesky, FakeMastodon
from tests.server.collectors.fakes.platform import SECRET, FakePlatform
from tests.server.collectors.jobs import collect, look_up, rows, work_on

TITLE = "Town council votes to close the old bridge for repairs"
TEXT = (
    "The town council voted on Tuesday to close the old bridge for six weeks of repairs, officials said. "
    "Engineers found cracks in two of its supports during an inspection last month, according to a report. "
    "Buses will be diverted along the ring road, and a footpath will stay open, a spokeswoman said."
)


def check(client):
    return client.post("/api/v1/check", json={"url": STORY, "title": TITLE, "text": TEXT}).json


def test_a_link_goes_through_collection_to_a_changed_verdict_and_badges(
    app, client, admin, platform, monkeypatch
):
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", "5")
    for number in range(6):
        hoax = f"https://hoax{number}.example/story"
        platform.share(hoax, 10)
        client.post("/api/v1/labels", json={"url": hoax, "label": "fake"}, headers=admin)
        assert collect(app, admin, url=hoax)["state"] == "done"
    first = platform.share(STORY, 320)[:10]
    before = check(client)

    job = collect(app, admin, url=f"{STORY}?utm_source=newsletter")
    if platform.name == "x":  # reading an account costs money, so it waits to be asked
        assert {s["badge"] for s in check(client)["sharers"]} == {"unknown"}
        for post in first:
            collect(app, admin, account=platform.ref(post.author))
    after = check(client)

    assert job["result"]["platforms"][0]["posts"] == 10
    assert (before["verdict"], before["sharers"]) == ("no_warning", [])
    assert after["verdict"] in ("unclear", "likely_false")
    assert after["probability"] > before["probability"]
    assert [s["account"] for s in after["sharers"]] == [
        f"{platform.name}:{platform.account_id(p.author)}" for p in first
    ]
    assert {s["badge"] for s in after["sharers"]} == {"not_credible"}
    assert look_up(app, platform.ref(1))["summary"] == "Shared 6 false stories of 6 checked."


def test_collecting_twice_adds_nothing(app, admin, platform):
    post = platform.share(STORY, 12)[0]
    post.reposters, post.likers = [40, 41], [42]
    platform.post(43, post.at + 9, reply_to=post)
    counts = []
    for _ in range(2):
        collect(app, admin, url=STORY)
        collect(app, admin, account=platform.ref(1))
        counts.append(rows(app, Engagement, CollectedPost, Account, Article))
    assert counts[0] == counts[1] == [13 + (platform.name != "x")] * 3 + [1]


@pytest.mark.parametrize("fake", [FakeBluesky, FakeMastodon])
def test_a_badge_on_the_first_day_with_no_labels_and_no_credentials(app, cli, fake, monkeypatch):
    with app.app_context():
        set_override("rumours.example", "low")
        set_override("paper.example", "high")
        db.session.commit()
    with fake() as platform:
        if fake is FakeBluesky:
            monkeypatch.setenv("FACTLIGHT_BLUESKY_PUBLIC_URL", platform.url)
        monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
        for i in range(31):
            platform.post(1, time.time() - 99 - i, f"https://{'rumours' if i < 20 else 'paper'}.example/{i}")
        platform.post(2, time.time() - 99, "https://rumours.example/1")
        output = cli("account", "--collect", "--format", "jsonl", *map(platform.ref, (1, 2, 0))).stdout
    busy, quiet, missing = map(json.loads, output.splitlines())
    assert (busy["badge"], busy["summary"]) == (
        "not_credible",
        "20 of 31 rated links went to low-rated sites.",
    )
    assert (quiet["badge"], quiet["error"]) == ("unknown", None)
    assert "no such account" in missing["error"]


def test_a_rate_limit_frees_the_worker_and_holds_up_no_other_platform(app, client, bluesky, mastodon):
    bluesky.share(STORY, 3)
    mastodon.share(STORY, 2)
    bluesky.fail("searchPosts", 429, headers=bluesky.rate_limit_headers(600))
    job = collect(app, url=STORY, skip_sleep=False)
    assert (job["state"], rows(app, Engagement)) == ("queued", [2])
    assert job["message"].startswith("Bluesky's rate limit was reached. Trying again in")
    assert client.post("/api/v1/collect", json={"url": STORY}).json["id"] == job["id"]

    asked = len(mastodon.requests)
    with pytest.MonkeyPatch.context() as later:
        for module in ("server.jobs.queue", "server.jobs.running", "server.collectors.retries"):
            later.setattr(f"{module}.time", lambda: time.time() + 700)
        work_on(app, job["id"])
    assert client.get(f"/api/v1/jobs/{job['id']}").json["state"] == "done"
    assert (rows(app, Engagement), len(mastodon.requests)) == ([5], asked)


def test_a_job_fails_only_when_every_platform_does(app, bluesky, mastodon):
    bluesky.share(STORY, 1)
    mastodon.fail("search", 500, times=99)
    job = collect(app, url=STORY)
    assert job["result"]["summary"] == (
        "Bluesky: 1 post and 0 reactions. Read the recent posts of 1 of the sharers. "
        "Mastodon has a fault of its own (HTTP 500)."
    )
    job = collect(app, url=STORY, platforms=["mastodon"])
    assert (job["state"], job["error"]) == ("failed", "Mastodon has a fault of its own (HTTP 500).")
    assert SECRET not in str(job)


def test_an_erased_account_never_comes_back(app, bluesky):
    bluesky.share(STORY, 2)
    collect(app, url=STORY)
    with app.app_context():
        erase("bluesky:did:plc:user1")
        db.session.commit()
    assert collect(app, url=STORY)["state"] == "done"
    assert "erased" in collect(app, account=bluesky.ref(1))["error"]
    assert rows(app, Account, Engagement, CollectedPost) == [1, 1, 1]


def test_nothing_is_stored_of_an_unshared_link_or_of_a_clients_text(app, bluesky):
    collect(app, url=STORY, title=TITLE, text=TEXT)
    assert rows(app, Article) == [0]
    bluesky.share(STORY, 1)
    collect(app, url=STORY, title=TITLE, text=TEXT)
    with app.app_context():
        assert db.session.execute(db.select(Article.title, Article.text)).all() == [(None, None)]


def test_only_an_analyst_may_spend(app, client, headers_for, x, bluesky):
    for body in ({"url": STORY, "platforms": ["x"]}, {"account": "x:@user1"}):
        assert client.post("/api/v1/collect", json=body).status_code == 401
        assert client.post("/api/v1/collect", json=body, headers=headers_for("reader")).status_code == 403
    assert [outcome["name"] for outcome in collect(app, url=STORY)["result"]["platforms"]] == ["bluesky"]
    assert x.requests == []
    job = collect(app, headers_for("analyst"), url=STORY)
    assert [outcome["name"] for outcome in job["result"]["platforms"]] == ["bluesky", "x"]
    assert client.get(f"/api/v1/jobs/{job['id']}").status_code == 401


def test_each_platform_says_who_learns_the_link_and_x_is_offered_only_to_analysts(
    client, headers_for, x, keyless
):
    def offered(headers=None):
        return {
            p["name"]: p for p in client.get("/api/v1/collect/platforms", headers=headers).json["platforms"]
        }

    reader, analyst = offered(), offered(headers_for("analyst"))
    assert [(p["ready"], p["accounts_ready"]) for p in (reader["x"], analyst["x"])] == [
        (False, False),
        (True, True),
    ]
    assert "analyst" in reader["x"]["needs"]
    assert (reader["bluesky"]["ready"], reader["bluesky"]["connected"]) == (True, False)
    assert "public index of Bluesky posts (127.0.0.1)" in reader["bluesky"]["learns"]
    assert all(platform["learns"].startswith("The link is sent to") for platform in reader.values())


def test_the_index_is_not_asked_unnamed_once_a_platform_is_connected(app, keyless, mastodon):
    assert [outcome["name"] for outcome in collect(app, url=STORY)["result"]["platforms"]] == ["mastodon"]
    assert keyless.requests == []


def test_sharers_badges_and_a_new_verdict_with_no_login_and_no_labels(app, client, keyless):
    with app.app_context():
        set_override("rumours.example", "low")
        set_override("paper.example", "high")
    keyless.share(STORY, 10)
    for author in range(1, 11):
        for n in range(12):
            keyless.post(
                author,
                time.time() - 99 - n,
                f"https://{'paper' if author == 1 else 'rumours'}.example/{author}-{n}",
            )
    before = check(client)
    job = collect(app, url=STORY)
    after = check(client)
    assert "Read the recent posts of 10 of the sharers." in job["result"]["summary"]
    assert [sharer["badge"] == "not_credible" for sharer in after["sharers"]] == [False] + [True] * 9
    assert after["probability"] >= before["probability"]
    with app.app_context():
        assert all(db.session.scalars(db.select(Account.feed_read)))


def test_posts_found_by_searching_are_marked_until_the_feed_is_read(app, admin, x):
    x.share(STORY, 1)
    collect(app, admin, url=STORY)
    with app.app_context():
        assert db.session.execute(db.select(Engagement.picked, Account.feed_read).join(Account)).all() == [
            (True, False)
        ]
    collect(app, admin, account=x.ref(1))
    with app.app_context():
        assert db.session.scalar(db.select(Account.feed_read))


def test_what_watch_has_seen_answers_before_the_index_is_asked(app, client, keyless):
    posts = keyless.share(STORY, 4)
    keyless.hidden_authors, keyless.opted_out = {2}, {3}
    with app.app_context():  # it began to listen after the first post
        take(
            LinkPost(f"bluesky:{keyless.account_id(p.author)}", keyless.post_id(p), p.at, [STORY])
            for p in posts[1:]
        )
        db.session.commit()
    [outcome] = collect(app, url=f"{STORY}?ref=rss")["result"]["platforms"]
    assert (outcome["posts"], outcome["sharers_read"], outcome["from_watch"]) == (1, 1, True)
    assert [sharer["handle"] for sharer in check(client)["sharers"]] == ["user4.test"]
    assert "the-story" not in str(keyless.requests)
    [outcome] = collect(app, url=STORY, search=True)["result"]["platforms"]
    assert (outcome["posts"], outcome["from_watch"]) == (2, False)


@pytest.mark.parametrize("choice", ["opted_out", "hidden_authors"])
def test_what_was_kept_of_an_account_goes_once_it_is_found_to_opt_out(app, admin, keyless, choice):
    keyless.share(STORY, 1)
    collect(app, admin, account=keyless.ref(1))
    assert rows(app, Account, Engagement, CollectedPost) == [1, 1, 1]
    getattr(keyless, choice).add(1)
    assert collect(app, admin, account=keyless.ref(1))["state"] == "failed"
    assert rows(app, Account, Engagement, CollectedPost) == [0, 0, 0]


def test_a_request_that_cannot_work_says_why(client, admin):
    for body, message in [
        ({"url": STORY}, "factlight connect bluesky"),
        ({"url": STORY, "platforms": ["x"]}, "FACTLIGHT_X_BEARER_TOKEN"),
        ({"account": "x:@someone"}, "FACTLIGHT_X_BEARER_TOKEN"),
        ({"account": "someone"}, "Name an account"),
        ({"url": "file:///notes.txt"}, "Only http"),
        ({}, "either a url or an account"),
    ]:
        reply = client.post("/api/v1/collect", json=body, headers=admin)
        assert reply.status_code == 422
        assert message in reply.json["error"]["message"]


def test_the_command_follows_a_redirect_collects_and_checks_again(app, cli, bluesky, monkeypatch):
    class Site(FakePlatform):
        def handle(self, request):
            if request.path == "/old":
                return 301, b"", {"Location": "/story"}
            page = f"<html><title>{TITLE}</title><article><p>{TEXT}</p><p>{TEXT[:95]}</p></article></html>"
            return 200, page.encode(), {"Content-Type": "text/html"}

    monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
    with Site() as site:
        bluesky.share(f"{site.url}/story", 12)
        ran = cli("collect", "--format", "jsonl", f"{site.url}/old", "not a link")
        table = cli("collect", f"{site.url}/story").stdout
    good, bad = map(json.loads, ran.stdout.splitlines())
    assert (good["title"], len(good["sharers"]), good["error"]) == (TITLE, 10, None)
    assert (ran.exit_code, bad["error"]) == (1, "The link is not a valid web address.")
    assert "user10.test" in table
