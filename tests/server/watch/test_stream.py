"""From the stream, through the real client, to the list."""

import time
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.exc import OperationalError

from ml.support.errors import InputError
from server.watch import links, state
from server.watch.lease import Lease
from server.watch.links import Link
from server.watch.sources.jetstream import probe
from tests.jetstream import POST, frame, post_record
from tests.live import wait_for
from tests.server.collectors.fakes.bluesky import record_key
from tests.server.watch.scene import authors, key


def test_a_link_is_checked_at_three_accounts_and_again_at_ten(watch, scene, stories, api):
    url, now = scene.article("/bridge"), time.time()
    scene.stream.post(9, url, at=now)
    scene.stream.post(9, url, at=now)
    scene.stream.post(8, f"{url}?utm_source=x", at=now)
    answer = {"uri": "at://did:plc:other/app.bsky.feed.post/1"}
    scene.stream.post(30, url, reply={"parent": answer, "root": answer})
    scene.stream.post(31, url, text="This is a hoax")
    watch.settle()
    assert stories() == [] and scene.site.asked == []

    scene.stream.post(7, url, at=now - 50)  # the stream's order counts, whatever its clock says
    watch.settle()
    [story] = stories()
    assert (authors(story), story["verdict"]) == ([9, 9, 8, 7], "no_warning")

    first, *_ = scene.spread(url, [6, 5, 4, 3, 2, 1, 10, 11, 12])
    scene.stream.repost(40, first)
    watch.settle()
    [story] = stories()
    assert authors(story) == [9, 8, 7, 6, 5, 4, 3, 2, 1, 10]
    assert (story["reach"], story["spread"][-1][1]) == ("13 posts and 1 repost", 14)
    assert story["sharers"][0]["handle"] == "user9.test" and story["first_posts_known"]
    assert scene.site.asked == ["/robots.txt", "/bridge", "/bridge"]
    ordinary = api("POST", "check", {"url": url})
    assert [sharer["account"] for sharer in ordinary["sharers"]][:4] == [key(9), key(9), key(8), key(7)]


def test_records_come_from_the_stream_and_flagged_stories_come_first(watch, scene, stories, cli):
    scene.give_poor_records([1, 2, 3])
    scene.spread(scene.article("/bridge"), range(10, 40))
    scene.spread(scene.hoax(), [1, 2, 3])
    watch.settle()
    hoax, report = stories()
    assert (hoax["verdict"], report["verdict"]) == ("likely_false", "no_warning")
    assert {sharer["badge"] for sharer in hoax["sharers"]} == {"not_credible"}
    assert cli("watch", "list", "--format", "jsonl").stdout.count(hoax["id"]) == 1
    assert "/hoax" in cli("watch", "list").stdout.splitlines()[1]


def test_malformed_events_are_counted_and_skipped(watch, scene, stories, api):
    url, stream = scene.article("/bridge"), scene.stream
    stream.post(1, url)
    for text in ("{", "[]", '{"$type": "message"}', frame("commit", seq="7"), frame("commit", seq=2**70)):
        stream.raw(text)
    good = post_record([url], "Hello", time.time())
    for record in (
        None,
        good | {"text": 5},
        good | {"facets": [1]},
        good | {"embed": {"external": {"uri": 1}}},
    ):
        stream.commit(20, POST, record)
    stream.event("commit", 21, did="no did")
    stream.event("commit", 21, time="yesterday")
    stream.event("novelty", 22)
    stream.post(23, "http://[broken", "javascript:alert(1)")
    stream.post(2, url, text="A NUL \0 here")
    stream.post(3, url)
    watch.settle()
    assert authors(stories()[0]) == [1, 2, 3]
    status = api("GET", "watch/status")
    assert (status["events"], status["malformed"], len(stream.queries)) == (5, 11, 1)


def test_a_stray_sequence_number_hides_no_later_event(watch, scene, stories):
    url, stream = scene.article("/bridge"), scene.stream
    stream.post(1, url)
    stream.event("novelty", 22, seq=10**12)
    stream.post(2, url)
    stream.post(3, url)
    watch.settle()
    assert authors(stories()[0]) == [1, 2, 3]


def test_a_dropped_connection_loses_and_repeats_nothing(watch, scene, stories, api):
    url = scene.article("/bridge")
    scene.spread(url, range(1, 13))
    watch.hear()
    scene.stream.is_down = True
    scene.stream.drop()
    watch.step_until(lambda now: now.error)
    assert api("GET", "watch/status")["summary"].startswith("Not connected")
    scene.spread(url, range(13, 16))
    scene.stream.is_down = False
    watch.settle()
    assert scene.stream.queries[-1]["cursor"] == ["12"]
    assert stories()[0]["posts"] == 15 and api("GET", "watch/status")["gaps"] == []


def test_events_wait_for_a_failing_database_but_not_for_an_unstorable_one(
    watch, scene, stories, api, monkeypatch
):
    save, faults = links.save, [OperationalError("", None, Exception("the disk is full"))]

    def fussy_save(changed):
        if faults:
            raise faults.pop()
        assert not any("/unstorable" in link.url for link in changed)
        save(changed)

    scene.stream.post(1, url := scene.article("/bridge"))
    watch.hear()
    monkeypatch.setattr(links, "save", fussy_save)
    scene.stream.post(2, url)
    scene.stream.post(9, scene.article("/unstorable"))
    scene.stream.post(3, url)
    with pytest.raises(OperationalError):
        watch.hear()
    watch.settle()
    assert authors(stories()[0]) == [1, 2, 3] and api("GET", "watch/status")["malformed"] == 1


def test_a_gap_is_shown_and_later_links_do_not_claim_their_first_posts(watch, scene, stories, api, cli):
    long_ago = time.time() - 40 * 3_600
    scene.spread(scene.article("/before"), range(1, 11), at=long_ago)
    watch.settle()
    watch.reader.close()
    scene.stream.post(11, after := scene.article("/after"), at=long_ago + 60)
    scene.stream.expire()
    scene.spread(after, [12, 13, 14])
    watch.settle()

    [gap] = api("GET", "watch/status")["gaps"]
    assert "gap of 40 hours" in gap["summary"] and gap["summary"] in cli("watch", "status").stdout
    before, later = sorted(stories(since="7d"), key=lambda story: story["first_seen"])
    assert (before["first_posts_known"], later["first_posts_known"]) == (True, False)
    assert authors(later) == [12, 13, 14] and later["notes"]
    assert not any("first" in signal["sentence"] for signal in later["signals"])
    assert {sharer["text"] for sharer in before["sharers"]} == {""}  # they may have been deleted unheard


def test_a_cursor_from_another_archive_does_not_deafen_it(watch, scene, stories, api, app):
    watch.reader.close()
    with app.app_context():
        state.change(cursor=10_000, stream_url=scene.stream.url)
        state.turn_on()
    watch.step_until(lambda now: api("GET", "watch/status")["gaps"])
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    assert authors(stories()[0]) == [1, 2, 3]


def test_a_resync_brings_no_old_post_back_as_a_new_share(watch, scene, stories):
    url, years_ago = scene.article("/bridge"), time.time() - 900 * 86_400
    first, *_ = scene.spread(url, range(1, 13))
    scene.stream.repost(12, first)
    scene.stream.resync(12)
    for author in (21, 22, 23):  # their resync was announced before Watch connected
        scene.stream.commit(
            author, POST, post_record([scene.hoax()], "", years_ago), rkey=record_key(years_ago)
        )
    scene.stream.post(12, url)
    watch.settle()
    assert [story["reach"] for story in stories()] == ["13 posts and 1 repost"]


def test_a_time_cursor_that_rewinds_counts_nothing_twice(watch, scene, stories, app):
    first, *_ = scene.spread(url := scene.article("/bridge"), range(1, 15))
    scene.stream.repost(20, first)
    watch.settle()
    watch.reader.close()
    scene.stream.rewinds = 3_600
    with app.app_context():
        state.change(stream_url="wss://another.example/xrpc")
        state.turn_on()
    scene.stream.post(15, url)
    watch.settle()
    assert len(scene.stream.queries[-1]["cursor"][0]) == 16
    assert stories()[0]["reach"] == "15 posts and 1 repost"


def test_an_error_frame_ends_the_connection_and_the_next_goes_on(watch, scene):
    scene.stream.raw('{"$type": "error", "error": "ConsumerTooSlow"}')
    watch.step_until(lambda now: len(scene.stream.queries) > 1)


def test_a_process_that_has_lost_the_stream_stores_nothing(watch, scene, app):
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    with app.app_context():
        another = Lease()
        watch.lease.take()
        assert not another.take()
        watch.lease.release()
        assert another.take()
        watch.reader.step()
        assert state.current().events == 0


def test_short_links_to_one_page_make_one_story(watch, scene, stories):
    url = scene.article("/bridge")
    short = scene.site.serve("/s1", status=302, location=url)
    scene.spread(url, [1])
    scene.spread(short, [2, 3, 4])
    watch.settle()
    scene.spread(short, [5])
    watch.settle()
    [story] = stories()
    assert (story["url"], story["posts"], authors(story)) == (url, 5, [1, 2, 3, 4, 5])


def test_robots_txt_and_the_private_address_guard_hold(watch, scene, stories, app):
    scene.site.serve("/robots.txt", "User-agent: *\nDisallow: /closed", content_type="text/plain")
    scene.spread(scene.article("/closed"), [1, 2, 3])
    watch.settle()
    app.config["SETTINGS"].allow_loopback_fetch = False
    scene.spread(scene.article("/open"), [1, 2, 3])
    watch.settle()
    assert scene.site.asked == ["/robots.txt"]
    assert [(story["verdict"], bool(story["error"])) for story in stories()] == [("not_checked", True)] * 2


def test_a_probe_reads_one_event_or_says_why_not(scene):
    Thread(target=lambda: wait_for(lambda: scene.stream.listeners) and scene.stream.post(1)).start()
    probe(scene.stream.url, 60)
    scene.stream.is_down = True
    with pytest.raises(InputError, match="refused"):
        probe(scene.stream.url)


@given(st.lists(st.floats(0, 30 * 86_400), min_size=1, max_size=400))
def test_a_spread_stays_short_and_ends_at_the_total(times):
    link = Link("key", None, min(times), min(times))
    for at in sorted(times):
        link.count(at, posts=1)
    assert link.points == sorted(link.points) and link.points[-1][1] == len(times) and len(link.points) < 250
