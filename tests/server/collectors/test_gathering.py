"""What every platform must do, through its real client library."""

import logging
import time

import pytest

from server.collectors import retries
from server.reading import redirects
from tests.server.collectors.bench import STORY, Bench
from tests.server.collectors.fakes.platform import SECRET, FakePlatform, Refusal


@pytest.fixture
def bench(platform, tmp_path):
    return Bench(platform, tmp_path)


def name_of(platform, author):
    return platform.ref(author).partition(":")[2]


def test_keeps_the_first_ten_of_hundreds_with_their_profiles(platform, bench):
    first = platform.share(STORY, 330)[:10]
    bench.link()
    assert bench.error is None
    assert bench.ids() == [platform.post_id(post) for post in first]
    known = {post.author.id: post.author for post in bench.kept()} | bench.profiles
    assert [known[platform.account_id(post.author)].followers for post in first] == list(range(101, 111))


def test_keeps_only_posts_that_really_carry_the_link(platform, bench, monkeypatch):
    class Shortener(FakePlatform):
        def answer(self, request):
            raise Refusal(
                301, {}, {"Location": STORY if request.path == "/yes" else "https://other.example/a"}
            )

    monkeypatch.setattr(redirects, "SHORTENERS", {"127.0.0.1"})
    start = time.time() - 9000
    with Shortener() as short:
        for i in range(14):
            platform.post(50 + i, start + i, f"{STORY}-debunked")
        platform.post(70, start + 20, found_by=STORY)
        platform.post(71, start + 21, f"{short.url}/no", found_by=STORY)
        real = [
            platform.post(72, start + 22, f"{short.url}/yes", found_by=STORY),
            platform.post(73, start + 23, "https://other.example/b", f"{STORY}/?utm_source=feed"),
            *platform.share(STORY, 20, age=8000, spread=7000)[:8],
        ]
        assert bench.link().ids() == [platform.post_id(post) for post in real]


def test_collects_reactions_and_takes_a_reply_with_the_link_for_a_reply(platform, bench):
    first, second, *_ = platform.share(STORY, 3)
    first.reposters, first.likers = [20, 21], [22]
    platform.post(23, first.at + 60, text="No, it is not", reply_to=first)
    platform.post(24, second.at + 60, STORY, reply_to=platform.post(30, second.at))
    own_thread = platform.post(25, second.at + 90, STORY, reply_to=platform.post(25, second.at))
    bench.link()

    def authors(kind):
        return sorted(post.author.id for post in bench.kept(kind))

    assert authors("repost") == [platform.account_id(20), platform.account_id(21)]
    assert authors("reply") == [platform.account_id(23), platform.account_id(24)]
    assert authors("like") == ([] if platform.name == "x" else [platform.account_id(22)])
    assert bench.kept("reply")[0].parent_id == platform.post_id(first)
    assert platform.post_id(own_thread) in bench.ids()


def test_finds_the_first_posts_under_other_spellings(platform, bench):
    others = [
        STORY.replace("https:", "http:"),
        f"{STORY}?smid=tw-share",
        f"{STORY}?ocid=feed&at_medium=social",
    ]
    others.append(STORY.replace("//", "//www.") + "/")
    first = [platform.post(50 + n, time.time() - 30_000 + n, link) for n, link in enumerate(others)]
    first += platform.share(STORY, 40)[:6]
    assert bench.link().ids() == [platform.post_id(post) for post in first]


def test_a_post_that_disputes_the_link_takes_no_place(platform, bench):
    posts = platform.share(STORY, 12)
    posts[0].text = "FALSE. This is a hoax"
    assert bench.link().ids() == [platform.post_id(post) for post in posts[1:11]]


def test_collects_the_replies_to_a_post_in_mid_thread(platform, bench):
    start = platform.post(1, time.time() - 9000)
    linking = platform.post(1, start.at + 5, STORY, reply_to=start)
    reply = platform.post(2, start.at + 10, reply_to=linking)
    platform.post(3, start.at + 15, reply_to=start)
    assert bench.link().ids("reply") == [platform.post_id(reply)]


def test_reads_the_sharers_own_posts_where_that_is_free(platform, bench):
    platform.share(STORY, 2)
    platform.post(1, time.time() - 99, "https://site.example/own")
    bench.link()
    is_free = platform.name != "x"
    assert bench.read == {platform.account_id(author) for author in (1, 2) if is_free}
    assert ("https://site.example/own" in {url for url, _ in bench.feed_shares}) == is_free


def test_a_post_keeps_its_text_and_all_its_links(platform, bench):
    links = [f"https://site.example/{n}" for n in range(7)]
    platform.post(1, time.time() - 99, *links, f"{links[0]}?utm_source=card", text="Seven hoaxes")
    post = bench.account(name_of(platform, 1)).kept()[0]
    assert post.text.startswith("Seven hoaxes")
    assert sorted(link.partition("?")[0] for link in post.links) == links


def test_a_link_that_nobody_shared(bench):
    assert (bench.link().error, bench.shares) == (None, {})


def test_leaves_out_hidden_authors(platform, bench):
    posts = platform.share(STORY, 12)
    platform.hidden_authors = {1}
    assert bench.link().ids() == [platform.post_id(post) for post in posts[1:11]]


def test_a_rate_limit_pauses_until_its_reset_and_repeats_no_request(platform, bench, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_BACKLINKS_URL", "off")
    posts = platform.share(STORY, 130)
    posts[0].reposters = [500]
    for path, after in ((platform.search_path, 1), (platform.reposts_path, 0)):
        platform.fail(path, 429, after=after, headers=platform.rate_limit_headers(600))
    started = time.time()
    bench.link()
    assert [started + 590 < due < time.time() + 610 for due in bench.pauses] == [True, True]
    assert bench.ids()[:10] == [platform.post_id(post) for post in posts[:10]]
    assert len(bench.kept("repost")) == 1
    asked = platform.asked(platform.search_path) + platform.asked(platform.reposts_path)
    assert len(asked) - len({(r.path, str(r.lists)) for r in asked}) == 2


@pytest.mark.parametrize("status, body", [(503, None), (200, b"<html>Sign in to the Wi-Fi</html>")])
def test_a_passing_fault_is_retried(platform, bench, status, body):
    platform.share(STORY, 4)
    platform.fail(platform.search_path, status, times=2, body=body)
    assert (bench.link().error, len(bench.kept()), len(bench.pauses)) == (None, 4, 2)


def test_a_lasting_fault_keeps_what_had_arrived(platform, bench, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_BACKLINKS_URL", "off")
    platform.share(STORY, 4)[0].reposters = [9]
    platform.fail(platform.reposts_path, 502, times=99)
    assert "HTTP 502" in bench.link().error
    assert len(bench.kept()) == 4


def test_a_platform_that_never_answers_times_out(platform, bench, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_COLLECT_TIMEOUT", "0.1")
    monkeypatch.setattr(retries, "RETRY_SECONDS", (0,))
    platform.fail("/", None, times=99)
    assert bench.link().error.endswith("did not answer.")
    assert len(bench.pauses) == 1


def test_a_reply_of_the_wrong_shape_is_an_error(platform, bench):
    platform.fail("/", 200, times=99, body={"data": [7], "posts": 7, "statuses": 7})
    assert bench.link().error.endswith("could not be read.")


def test_neither_credentials_nor_the_link_reach_an_error_or_a_log(platform, bench, caplog):
    caplog.set_level(logging.DEBUG)
    platform.share(STORY, 2)
    platform.fail(platform.search_path, 401, times=99)
    assert "HTTP 401" in bench.link().error
    assert any(SECRET in f"{request.headers}{request.body}" for request in platform.requests)
    assert SECRET not in f"{bench.state}{caplog.text}"
    assert "the-story" not in caplog.text


def test_reads_an_accounts_links(platform, bench):
    now = time.time()
    for i in range(120):
        platform.post(1, now - 100 - i, *([f"https://site.example/{i}"] if i % 3 == 0 else []))
    platform.post(1, now - 50, repost_of=platform.post(2, now - 60, "https://site.example/reposted"))
    bench.account(name_of(platform, 1))
    assert bench.profiles[platform.account_id(1)].followers == 101
    assert {post.author.id for post in bench.shares.values()} == {platform.account_id(1)}
    assert (len(bench.kept()), len(bench.kept("repost"))) == ((17, 0) if platform.name == "x" else (40, 1))


def test_a_deleted_account(platform, bench):
    platform.deleted_authors = {1}
    assert "no such account" in bench.account(name_of(platform, 1)).error


def test_a_hidden_account_gives_up_no_post(platform, bench):
    platform.share(STORY, 1)
    platform.hidden_authors = {1}
    assert bench.account(name_of(platform, 1)).shares == {}


def test_lookup_tells_living_posts_from_deleted_and_hidden_ones(platform, bench):
    living, deleted, hidden = platform.share(STORY, 3)
    locators = [post.locator for post in bench.link().kept()]
    platform.posts.remove(deleted)
    platform.hidden_authors = {hidden.author}
    with bench.collector() as collector:
        found = collector.lookup(locators)
    assert [found[locator] and found[locator].id for locator in locators] == [
        platform.post_id(living),
        None,
        None,
    ]


@pytest.mark.parametrize("status, body", [(503, None), (404, b"Not here"), (200, b"{}"), (200, b"<html>")])
def test_lookup_takes_no_fault_for_a_deletion(platform, bench, status, body):
    platform.share(STORY, 2)
    locators = [post.locator for post in bench.link().kept()]
    platform.fail("/", status, times=99, body=body)
    found = {}
    with bench.collector() as collector:
        retries.attempt(lambda: found.update(collector.lookup(locators)), collector.title, {})
    assert (len(locators), found) == (2, {})
