import os
import time

import pytest

from tests.server.collectors.bench import STORY, Bench


@pytest.fixture
def bench(bluesky, tmp_path):
    return Bench(bluesky, tmp_path)


def test_logs_in_once_and_again_only_when_the_session_is_lost(bluesky, bench, tmp_path):
    bluesky.share(STORY, 2)
    bench.link().link()
    assert len(bluesky.asked("createSession")) == 1
    (session,) = tmp_path.glob("*.session")
    assert os.name == "nt" or session.stat().st_mode & 0o077 == 0
    bluesky.access_token = "revoked"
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
