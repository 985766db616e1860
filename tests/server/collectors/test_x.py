import time

import pytest

from server.collectors.x import XCollector
from server.collectors.x_search import link_query
from tests.server.collectors.bench import STORY, Bench

DAY = 86_400


@pytest.fixture
def bench(x, tmp_path):
    return Bench(x, tmp_path)


@pytest.mark.parametrize("spread", [5 * 3600, 600, 20])
def test_buys_few_posts_however_fast_the_link_spread(x, bench, spread):
    posts = x.share(STORY, 400, spread=spread)
    for post in posts:
        post.reposters = list(range(500, 600))
    assert bench.link().ids() == [x.post_id(post) for post in posts[:10]]
    assert bench.spent == x.billed < 1500 * XCollector.cost_per_link


def test_finds_an_old_links_first_posts_across_a_long_silence(x, bench):
    first = x.share(STORY, 6, age=900 * DAY, spread=50 * DAY) + x.share(
        STORY, 200, age=40 * DAY, spread=39 * DAY
    )
    assert bench.link().ids() == [x.post_id(post) for post in first[:10]]
    assert bench.spent == x.billed < 500


def test_says_so_when_the_token_cannot_reach_the_archive(x, bench):
    x.has_archive = False
    x.share(STORY, 5, age=30 * DAY)
    recent = x.share(STORY, 4)
    assert bench.link().ids() == [x.post_id(post) for post in recent]
    assert "only the last week" in bench.note


def test_stops_buying_results_that_are_about_other_links(x, bench):
    x.share(f"{STORY}-part-two", 400)
    assert bench.link().kept() == []
    assert "about other links" in bench.note
    assert x.billed < 800


def test_reads_the_renamed_fields(x, bench):
    x.new_names = True
    (post,) = x.share(STORY, 1)
    post.reposters = [5]
    x.post(6, post.at + 9, STORY, reply_to=x.post(7, post.at))
    bench.link()
    assert [len(bench.kept(kind)) for kind in ("post", "repost", "reply")] == [1, 1, 1]
    assert bench.profiles[x.account_id(1)].posts == 900


def test_a_refused_request_costs_nothing_but_one_that_timed_out_may_have(x, bench, monkeypatch):
    x.fail("counts", 402)
    assert "credit is used up" in bench.link().error
    assert bench.spent == 0
    monkeypatch.setenv("FACTLIGHT_COLLECT_TIMEOUT", "0.05")
    x.fail("counts", None, times=99)
    assert bench.link().spent == 4 * 5


def test_a_profile_that_has_gone_does_not_cost_the_others(x, bench):
    x.share(STORY, 2)
    x.deleted_authors = {2}
    with bench.collector() as collector:
        assert [profile.handle for profile in collector.profiles(["7001", "7002"])] == ["user1"]


def test_lookup_follows_an_edit(x, bench):
    (post,) = x.share(STORY, 1)
    post.edited_into = x.post(1, time.time() - 60, STORY, text="Corrected")
    with bench.collector() as collector:
        assert collector.lookup([x.post_id(post)])[x.post_id(post)].text == "Corrected"


@pytest.mark.parametrize("ending", ['" OR cats "', "\\", '#/" OR cats', "long-" * 200])
def test_a_link_stays_one_term_of_the_query(ending):
    query = link_query(f"{STORY}/{ending}")
    assert (query.count('"'), query.count(" "), "\\" in query) == (2, 1, False)
    assert len(query) <= 512
