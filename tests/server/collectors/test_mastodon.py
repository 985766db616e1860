import pytest

from tests.server.collectors.bench import STORY, Bench
from tests.server.collectors.fakes import FakeMastodon


@pytest.fixture
def bench(mastodon, tmp_path):
    return Bench(mastodon, tmp_path)


def test_without_a_token_reads_a_trending_link_from_its_start(mastodon, bench, monkeypatch):
    monkeypatch.delenv("FACTLIGHT_MASTODON_TOKEN")
    url = f"{STORY}?id=7&page=a%20b"
    posts = mastodon.share(url, 300)
    assert bench.link(url).kept() == []
    assert "trending" in bench.note
    mastodon.trending = True
    assert bench.link(url).ids() == [mastodon.post_id(post) for post in posts[:10]]
    assert sum("min_id" in sent.query and sent.query["url"] == url for sent in mastodon.requests) == 2


def test_a_post_is_its_words_and_links_without_hashtags(mastodon, bench):
    mastodon.share(STORY, 1)[0].text = "1 < 2 & café"
    (post,) = bench.link().kept()
    assert (post.text, post.links) == (f"1 < 2 & café {STORY}\n#news", [STORY])
    assert post.author.handle == f"user1@{mastodon.host}"


def test_a_server_that_a_caller_names_gets_no_credential(mastodon, bench):
    with FakeMastodon() as stranger:
        for server in (stranger, mastodon):
            server.share(STORY, 1)
            assert bench.account(f"user1@{server.host}").state["links"] == 1
        with bench.collector() as collector:
            assert collector.lookup([p.locator for p in bench.kept() if stranger.host in p.locator])
    assert not any("authorization" in request.headers for request in stranger.requests + mastodon.requests)


def test_a_private_address_is_not_contacted(mastodon, tmp_path):
    bench = Bench(mastodon, tmp_path, allow_loopback=False)
    assert "private network" in bench.account(f"user1@{mastodon.host}").error
    assert mastodon.requests == []


def test_a_redirect_is_not_followed(mastodon, bench):
    with FakeMastodon() as elsewhere:
        mastodon.fail(
            "lookup", 302, headers={"Location": f"{elsewhere.url}/api/v1/accounts/lookup?acct=user1"}
        )
        assert "no such account" in bench.account(f"user1@{mastodon.host}").error
    assert elsewhere.requests == []


def test_a_server_cannot_speak_for_anothers_account(mastodon, bench):
    mastodon.claimed_host = "victim.example"
    mastodon.share(STORY, 3)
    assert "not its own" in bench.account(f"user1@{mastodon.host}").error
    assert (bench.shares, bench.profiles) == ({}, {})


def test_a_handle_whose_domain_is_not_its_server(mastodon, bench):
    mastodon.share(STORY, 1)
    with FakeMastodon() as domain:
        domain.accounts_at = mastodon
        assert "no such account" in bench.account(f"user1@{domain.host}").error
        mastodon.handles_at = domain.host
        assert len(bench.account(f"user1@{domain.host}").kept()) == 1
    assert bench.profiles[mastodon.account_id(1)].handle == f"user1@{domain.host}"


@pytest.mark.parametrize("path", ["/users/user1", "/ap/users/1"])
def test_an_account_named_by_its_uri(mastodon, bench, path):
    mastodon.share(STORY, 1)
    assert len(bench.account(mastodon.url + path).kept()) == 1


def test_a_post_with_an_impossible_date_is_left_out(mastodon, bench):
    mastodon.post(1, 1000, STORY)
    mastodon.post(1, 9e9, STORY)
    assert bench.account(f"user1@{mastodon.host}").state["read"] == 0


def test_lookup_on_a_server_without_the_batch_call(mastodon, bench):
    living, deleted = mastodon.share(STORY, 2)
    locators = [post.locator for post in bench.link().kept()]
    mastodon.posts.remove(deleted)
    mastodon.fail("v1/statuses", 404)
    with bench.collector() as collector:
        found = collector.lookup(locators)
    assert (found[locators[0]].id, found[locators[1]]) == (mastodon.post_id(living), None)


def test_a_limited_author_is_not_taken_for_a_deleted_one(mastodon, bench):
    (post,) = mastodon.share(STORY, 1)
    locator = bench.link().kept()[0].locator
    mastodon.limited_authors = {post.author}
    with bench.collector() as collector:
        assert collector.lookup([locator])[locator].id == mastodon.post_id(post)


def test_a_search_that_finds_nothing_says_that_the_server_may_have_none(mastodon, bench):
    mastodon.share(STORY, 1)
    assert bench.link().note is None
    mastodon.has_text_search = False
    assert "full-text search" in bench.link().note
