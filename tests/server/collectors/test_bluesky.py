import os
import time

import pytest

from tests.server.collectors.bench import STORY, Bench
from tests.server.reading.site import Site

SPELLINGS = (f"{STORY}/", STORY.replace("//", "//www."), STORY.replace("https:", "http:"))


@pytest.fixture
def bench(bluesky, tmp_path):
    return Bench(bluesky, tmp_path)


def test_logs_in_once_and_again_only_when_the_session_is_lost(bluesky, bench, tmp_path):
    bluesky.share(STORY, 2)
    bench.link().link()
    assert len(bluesky.asked("createSession")) == 1
    (session,) = tmp_path.glob("*.session")
    assert os.name == "nt" or session.stat().st_mode & 0o077 == 0
    bluesky.access_token = "expired"
    assert (bench.link().error, len(bluesky.asked("createSession"))) == (None, 1)
    bluesky.access_token = bluesky.refresh_token = "revoked"
    assert bench.link().error is None
    session.write_text("damaged")
    assert bench.link().error is None
    assert len(bluesky.asked("createSession")) == 3


def test_a_wrong_password(bench, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_BLUESKY_PASSWORD", "wrong")
    assert bench.link().error == "Bluesky did not accept the handle and app password."


def test_accounts_need_no_login(bluesky, bench, monkeypatch):
    monkeypatch.delenv("FACTLIGHT_BLUESKY_PASSWORD")
    bluesky.share(STORY, 1)
    assert len(bench.account("user1.test").kept()) == 1
    assert not any("authorization" in request.headers for request in bluesky.requests)


def test_one_malformed_post_does_not_cost_its_page(bluesky, bench):
    posts = bluesky.share(STORY, 3)
    posts[1].text = None
    assert bench.link().ids() == [bluesky.post_id(posts[0]), bluesky.post_id(posts[2])]


def test_a_post_deleted_before_its_reactions_are_read(bluesky, bench):
    for post in bluesky.share(STORY, 2):
        post.reposters = [9]
    bluesky.fail("getBacklinks", 503)
    bluesky.fail("getRepostedBy", 400)
    assert (bench.link().error, len(bench.kept("repost"))) == (None, 1)


def test_a_fault_in_mid_search_keeps_the_earliest_so_far(bluesky, bench):
    posts = bluesky.share(STORY, 150)
    bluesky.fail("searchPosts", 500, after=1, times=99)
    assert bench.link().ids() == [bluesky.post_id(post) for post in posts[50:60]]


def test_a_crowd_in_one_millisecond_does_not_hide_earlier_posts(bluesky, bench):
    first = bluesky.share(STORY, 10)
    moment = time.time() - 60
    for author in range(100, 350):
        bluesky.post(author, moment, STORY)
    assert bench.link().ids() == [bluesky.post_id(post) for post in first]


def test_the_first_reposts_come_with_their_times(bluesky, bench):
    post = bluesky.share(STORY, 1)[0]
    post.reposters = list(range(100, 400))
    reposts = bench.link().kept("repost")
    assert [repost.author.id for repost in reposts] == [*map(bluesky.account_id, range(100, 125))]
    assert reposts[0].moment == pytest.approx(post.at + 1, abs=0.01)


def test_while_the_index_is_down_the_first_reposts_come_untimed(bluesky, bench):
    for post in bluesky.share(STORY, 2):
        post.reposters = list(range(100, 400))
    bluesky.fail("getBacklinks", 503, times=99)
    reposts = bench.link().kept("repost")
    assert {repost.author.id for repost in reposts} == {*map(bluesky.account_id, range(100, 200))}
    assert (bench.error, len(bluesky.asked("getBacklinks"))) == (None, 1)


def test_without_a_login_the_index_gives_the_first_ten_of_hundreds(keyless, bench):
    early = [keyless.post(900 + n, time.time() - 30_000 + n, link) for n, link in enumerate(SPELLINGS)]
    posts = keyless.share(STORY, 330)
    keyless.hidden_authors = set(range(1, 61))
    assert bench.link().ids() == [keyless.post_id(post) for post in early + posts[60:67]]
    assert not keyless.asked("searchPosts") + keyless.asked("createSession")
    assert not any("authorization" in request.headers for request in keyless.requests)
    assert all("getBacklinks" in sent.path for sent in keyless.requests if "the-story" in str(sent.lists))


@pytest.mark.parametrize(("status", "body"), [(503, None), (200, b"<html>"), (200, {"records": [7]})])
def test_an_index_that_fails_is_named(keyless, bench, status, body):
    keyless.fail("getBacklinks", status, times=99, body=body)
    assert bench.link().error.startswith("The backlink index")


def test_an_account_that_opted_out_is_left_out(keyless, bench):
    posts = keyless.share(STORY, 12)
    posts[1].reposters = [50, 51]
    keyless.opted_out = {1, 50}
    assert bench.link().ids() == [keyless.post_id(post) for post in posts[1:11]]
    assert [repost.author.id for repost in bench.kept("repost")] == [keyless.account_id(51)]
    assert keyless.account_id(1) not in bench.read
    assert "opted out" in bench.account("user1.test").error
    keyless.opted_out.add(2)
    with bench.collector() as collector:
        assert collector.lookup([keyless.post_id(posts[1])]) == {keyless.post_id(posts[1]): None}


def test_nobody_is_shown_while_it_is_unknown_who_opted_out(keyless, bench):
    posts = keyless.share(STORY, 3)
    keyless.fail("/did:plc:", 503, times=99)
    assert (bench.link().shares, "HTTP 503" in bench.error) == ({}, True)
    keyless._faults[0]["times"] = 3
    assert bench.link().ids() == [keyless.post_id(post) for post in posts]


@pytest.mark.parametrize(
    ("status", "body"), [(503, None), (400, None), (200, b"<html>"), (200, {"value": 1})]
)
def test_an_account_whose_own_server_fails_is_left_out_alone(keyless, bench, status, body):
    posts = keyless.share(STORY, 3)
    keyless.pds.fail("getRecord", status, body=body)
    assert (bench.link().ids(), bench.error) == ([keyless.post_id(post) for post in posts[1:]], None)


def test_a_named_account_is_not_read_until_its_own_server_answers(keyless, bench):
    keyless.share(STORY, 1)
    keyless.pds.fail("getRecord", 502, times=99)
    assert "did not say" in bench.account("user1.test").error and not bench.profiles
    keyless.pds._faults.clear()
    keyless.pds.fail("getRecord", 429, headers={"retry-after": 5})
    keyless.opted_out = {1}
    assert "has opted out of" in bench.account("user1.test").error and not bench.profiles


def test_a_named_account_is_read_where_the_directory_is_out_of_reach(keyless, bench):
    [post] = keyless.share(STORY, 1)
    keyless.fail("/did:plc:", 403, times=99)
    assert bench.account("user1.test").ids() == [keyless.post_id(post)]


def test_an_accounts_own_server_is_behind_the_private_address_guard(keyless, tmp_path):
    keyless.share(STORY, 1)
    assert Bench(keyless, tmp_path, allow_loopback=False).link().ids() == [] and not keyless.pds.requests


def test_a_short_link_of_any_site_counts_for_its_story(keyless, bench):
    with Site() as site:
        story, plain = f"{site.url}/2027/01/ferry-is-late", site.serve("/Q3plans", "A page")
        keyless.post(1, time.time() - 60, site.serve("/go/9fXa", status=302, location=story))
        keyless.post(1, time.time() - 50, plain)
        keyless.post(1, time.time() - 40, gated := site.serve("/m4Rt", status=302, location="/login"))
        keyless.post(1, time.time() - 30, long := f"{site.url}/a-story-with-a-name")
        assert {url for url, _ in bench.account("user1.test").shares} == {story, plain, gated, long}
        assert sorted(site.asked) == ["/Q3plans", "/go/9fXa", "/m4Rt"]


def test_a_feed_that_fails_costs_no_other_sharer(keyless, bench):
    keyless.share(STORY, 3)
    keyless.fail("getAuthorFeed", 500)
    assert (bench.link().error, bench.read) == (None, {keyless.account_id(2), keyless.account_id(3)})
