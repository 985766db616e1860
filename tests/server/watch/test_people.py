"""Deletions, opt-outs and account holders' rights."""

import json
import time

import pytest

from server.watch import post_texts
from tests.jetstream import POST, did, post_record
from tests.server.watch.scene import authors, key


def test_deleted_posts_and_accounts_leave_no_trace(watch, scene, stories, stored):
    scene.give_poor_records([2])
    url = scene.hoax()
    regretted = scene.stream.post(1, url, text="Regrettable words")
    scene.spread(url, [2, 3, 4])
    watch.settle()
    assert "Regrettable" in stored() and did(2) in stored()

    scene.stream.delete(regretted)
    scene.stream.close_account(2)
    scene.stream.close_account(3, "throttled")
    watch.hear()  # at once, and not only at the next check
    assert authors(stories()[0]) == [3, 4]
    assert not any(trace in stored() for trace in ("Regrettable", "user1", "user2"))
    watch.check()
    assert "first 2 accounts" in json.dumps(stories()[0]["signals"])

    scene.stream.close_account(3)
    scene.stream.close_account(4, "takendown")
    watch.hear()
    assert stories() == [] and "/hoax" not in stored()


def test_a_deleted_post_does_not_count_toward_three(watch, scene, stories):
    first, _ = scene.spread(url := scene.hoax(), [1, 2])
    watch.hear()
    scene.stream.delete(first)
    scene.stream.delete(scene.stream.post(3, url))
    scene.stream.post(4, url)
    watch.settle()
    assert stories() == []


def test_accounts_that_hide_or_opt_out_are_not_shown_or_scored(watch, scene, stories, stored, api, account):
    scene.bluesky.hidden_authors, scene.bluesky.opted_out = {1}, {2}
    scene.stream.hide(3)
    scene.stream.opt_out(4)
    scene.stream.hide(8)
    scene.stream.hide(8, hidden=False)
    watch.hear()
    scene.give_poor_records(range(1, 6))
    scene.spread(url := scene.hoax(), range(1, 9))
    watch.settle()
    assert authors(stories()[0]) == [5, 6, 7, 8]
    assert account(key(5))["badge"] == "not_credible"

    scene.stream.opt_out(5)
    scene.stream.rename(6, "renamed.test")
    watch.hear()
    assert authors(api("POST", "check", {"url": url})) == authors(stories()[0]) == [6, 7, 8]
    assert not any(f"user{author}" in stored() for author in range(1, 6))
    assert account("bluesky:renamed.test")["handle"] == "renamed.test"


def test_sharers_stay_unnamed_while_their_profiles_cannot_be_read(watch, scene, stories, api, stored):
    scene.bluesky.hidden_authors = {1}
    scene.bluesky.fail("getProfiles", 503)
    scene.give_poor_records([2, 3])
    scene.spread(url := scene.hoax(), [1, 2, 3], text="My own words")
    watch.settle()
    [story] = stories()
    assert story["verdict"] == "likely_false" and story["notes"]
    assert [sharer["badge"] for sharer in story["sharers"]] == ["unknown"] * 3
    shown = json.dumps([story, api("POST", "check", {"url": url})])
    assert "user" not in shown and "My own words" not in shown + stored()

    watch.check()
    assert authors(stories()[0]) == [2, 3] and stories()[0]["sharers"][0]["text"] == "My own words"


def test_a_record_is_shown_only_once_its_account_is_vetted(watch, scene, stored, api):
    def looked_up():
        asked = {"accounts": [key(author) for author in range(1, 6)], "stories": True}
        return [
            (found["badge"], len(found["stories"]))
            for found in api("POST", "accounts/lookup", asked)["results"]
        ]

    scene.bluesky.hidden_authors, scene.bluesky.opted_out, scene.bluesky.deleted_authors = {5}, {4}, {3}
    scene.give_poor_records([1, 3, 4, 5])
    watch.hear()
    assert looked_up() == [("unknown", 0)] * 5 and "Worth a read" not in stored()
    assert scene.bluesky.requests == []  # a look-up tells nobody whom a reader is looking at
    watch.vet_records()
    assert not any(f"user{author}" in stored() for author in (3, 4, 5))
    scene.give_poor_records([2])  # these take the ids of the rows that have just gone
    watch.hear()
    watch.vet_records()
    assert looked_up() == [("not_credible", 9)] * 2 + [("unknown", 0)] * 3


def test_a_sharer_that_was_vetted_for_its_record_is_shown_by_its_handle(watch, scene, stories):
    scene.give_poor_records([1])
    watch.hear()
    watch.vet_records()
    scene.spread(scene.hoax(), [1, 2, 3])
    watch.settle()
    assert [sharer["handle"] for sharer in stories()[0]["sharers"]] == [f"user{n}.test" for n in (1, 2, 3)]
    asked = len(scene.bluesky.asked("getProfiles"))
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    assert len(scene.bluesky.asked("getProfiles")) == asked


def test_a_taken_down_account_and_one_whose_server_fails_are_not_named(watch, scene, stories):
    scene.bluesky.deleted_authors = {1}
    scene.bluesky.pds.fail("getRecord", 502)
    scene.spread(scene.hoax(), [1, 2, 3, 4])
    watch.settle()
    assert sorted(sharer["named"] for sharer in stories()[0]["sharers"]) == [False, True, True]
    watch.check()
    assert authors(stories()[0]) == [2, 3, 4]


@pytest.mark.parametrize("path", ["getProfiles", "/did:plc:"])
def test_vetting_backs_off_at_a_rate_limit(watch, scene, stories, path):
    scene.bluesky.fail(path, 429, times=99, headers=scene.bluesky.rate_limit_headers(600))
    scene.spread(scene.hoax(), [1, 2, 3])
    watch.settle()
    asked = len(scene.bluesky.asked(path))
    scene.spread(scene.article("/bridge"), [4, 5, 6])
    watch.settle()
    assert len(scene.bluesky.asked(path)) == asked and "user" not in json.dumps(stories())


def test_words_that_this_process_never_read_are_fetched(watch, scene, stories):
    url = scene.hoax()
    posts = [scene.bluesky.post(author, time.time(), url, text=f"Words of {author}") for author in (1, 2, 3)]
    for post in posts:
        scene.stream.commit(post.author, POST, post_record([url], post.text, post.at), rkey=str(post.number))
    watch.hear()
    post_texts._waiting.clear()  # as after a restart
    watch.check()
    assert [sharer["text"] for sharer in stories()[0]["sharers"]] == [post.text for post in posts]


def test_erasing_exporting_and_withholding_cover_watch(watch, scene, stories, stored, app):
    from server.database.connection import db
    from server.people import rights

    scene.spread(url := scene.hoax(), [1, 2, 3])
    scene.stream.post(9, scene.article("/unspread"))
    watch.settle()
    with app.app_context():
        assert "/unspread" in json.dumps(rights.export(key(9)))
        rights.withhold(key(2), True)
        db.session.commit()
        rights.erase(key(1))
    assert authors(stories()[0]) == [3]
    scene.stream.post(1, url)
    watch.settle()
    assert "user1" not in stored()
