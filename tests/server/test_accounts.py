import json
import random

import pytest
from sqlalchemy import select

from ml.schema.inputs import AccountInput
from ml.support.errors import InputError
from server.checking.accounts import known_accounts
from server.database.connection import Base, db
from server.people.references import Reference, parse_reference
from server.store import tallies
from server.store.accounts import save_accounts
from tests.examples import SOBER, post, track_records, write_corpus


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x:12", Reference("x", "12")),
        (" X:@Someone ", Reference("x", handle="Someone")),
        ("https://twitter.com/Someone/status/5?s=1", Reference("x", handle="Someone")),
        ("x.com/i/user/12", Reference("x", "12")),
        ("bluesky:did:plc:abc", Reference("bluesky", "did:plc:abc")),
        ("bluesky:@me.bsky.social", Reference("bluesky", handle="me.bsky.social")),
        ("https://bsky.app/profile/me.test/post/1", Reference("bluesky", handle="me.test")),
        ("mastodon:me@social.test", Reference("mastodon", handle="me@social.test")),
        ("https://social.test/@me", Reference("mastodon", handle="me@social.test")),
        ("https://other.test/@me@social.test", Reference("mastodon", handle="me@social.test")),
        ("mastodon:https://social.test/users/me", Reference("mastodon", "https://social.test/users/me")),
    ],
)
def test_references(text, expected):
    assert parse_reference(text) == expected


@pytest.mark.parametrize(
    "text", ["", "@someone", "x:", "facebook:me", "https://x.com/home", "x:" + "1" * 600]
)
def test_what_names_no_account_is_refused(text):
    with pytest.raises(InputError, match="Name an account"):
        parse_reference(text)


def test_badges_open_onto_their_stories(account, records):
    rumours = account("x:@rUMOURS")
    assert (rumours["badge"], rumours["fake_points"], len(rumours["stories"])) == ("not_credible", 1.0, 10)
    assert account("https://x.com/careful")["badge"] == "strongly_credible"
    assert (account("x:@nobody")["badge"], account("x:@nobody")["score"]) == ("unknown", None)


def test_the_command_answers_each_line_in_order(cli, records):
    printed = cli("account", "-", "x:1", "--format", "jsonl", input="\ufeffx:2\r\n\r\nnonsense\r\n").stdout
    results = [json.loads(line) for line in printed.splitlines()]
    assert [(r["account"], r["badge"], bool(r["error"])) for r in results] == [
        ("x:2", "strongly_credible", False),
        ("nonsense", "unknown", True),
        ("x:1", "not_credible", False),
    ]


def test_a_reassigned_handle_names_its_new_holder(app, account, records):
    with app.app_context():
        save_accounts([AccountInput(id="3", handle="rumours")], seen_at=100)
        db.session.commit()
    assert (account("x:@Rumours")["badge"], account("x:1")["badge"]) == ("unknown", "not_credible")


def test_tallies_follow_any_run_of_labels(app, api, records):
    rng, entries = random.Random(0), []
    for step in range(40):
        if entries and rng.random() < 0.3:
            api("DELETE", f"labels/{entries.pop(rng.randrange(len(entries)))}")
        else:
            url = f"https://{rng.choice(['fake', 'real'])}.test/{rng.randrange(10)}"
            entries.append(api("POST", "labels", {"url": url, "label": rng.choice(["fake", "real"])})["id"])
        with app.app_context():
            if step % 2:
                tallies.recount()
            kept = {key: known.tally for key, known in known_accounts(["x:1", "x:2"]).items()}
            assert kept == tallies.count(["x:1", "x:2"])
            assert kept["x:1"].fake_stories + kept["x:1"].real_stories == 10
    assert kept["x:1"].real_stories > 0


def test_importing_twice_adds_nothing(cli, account, records):
    before = account("x:1")
    assert "Added 0 articles, 0 labels, 0 engagements, 0 accounts" in cli("import", "corpus", records).stdout
    assert account("x:1") == before


def test_a_corpus_with_a_bad_line_counts_for_nothing_until_it_is_mended(cli, account, tmp_path):
    articles = [{"id": n, "label": "fake"} for n in range(9)]
    posts = [post("5", n, article_id=n) for n in range(9)]
    failed = cli("import", "corpus", write_corpus(tmp_path / "c", articles, [*posts, {"article_id": 1}]))
    assert (failed.exit_code, "engagements.jsonl, line 10: account_id" in failed.stderr) == (1, True)
    assert account("x:5")["fake_points"] == 0
    mended = [{"id": 0, "title": "Corrected, and no longer labelled"}, *articles[1:]]
    cli("import", "corpus", write_corpus(tmp_path / "c", mended, posts))
    assert account("x:5")["evidence"]["fake_stories"] == 8


def test_two_corpora_of_one_name_are_not_mixed(cli, tmp_path):
    cli("import", "corpus", write_corpus(tmp_path / "a" / "train", [{"id": 1, "title": "One"}]))
    other = write_corpus(tmp_path / "b" / "train", [{"id": 1, "title": "Another"}])
    assert "--name" in cli("import", "corpus", other).stderr
    assert "Added 1 articles" in cli("import", "corpus", other, "--name", "b").stdout


def test_an_erased_account_leaves_no_trace_and_stays_out(app, api, cli, account, records):
    api("POST", "feedback", {"account": "x:@Rumours", "comment": "I am Rumours"})
    api("POST", "feedback", {"url": "news.test/a", "account": ""})
    exported = api("GET", "admin/accounts?account=x:@rumours")
    assert (len(exported["engagements"]), exported["profile"]["followers"], len(exported["disputes"])) == (
        10,
        5,
        1,
    )
    api("DELETE", "admin/accounts?account=x:@rumours")
    cli("import", "corpus", records, "--name", "again")
    assert (account("x:1")["fake_points"], account("x:2")["badge"]) == (0, "strongly_credible")
    with app.app_context():
        stored = str([db.session.execute(select(table)).all() for table in Base.metadata.sorted_tables])
    assert "x:2" in stored
    assert "x:1" not in stored
    assert "rumours" not in stored.lower()


def test_a_dispute_changes_nothing_until_it_is_accepted(api, account, records):
    shared = SOBER | {"engagements": [post("1", 0)]}
    dispute = api("POST", "feedback", {"account": "x:@Rumours", "comment": "I was quoting them"})
    assert account("x:1")["badge"] == "not_credible"
    api("POST", f"review/{dispute['id']}/accept")
    assert (account("x:1")["badge"], account("x:1")["stories"]) == ("unknown", [])
    assert api("POST", "check", shared)["probability"] == api("POST", "check", SOBER)["probability"]
    api("POST", "admin/accounts/restore?account=x:1")
    assert account("x:1")["badge"] == "not_credible"


def test_a_request_about_nobody_is_refused_and_one_about_an_unseen_id_holds(
    api, cli, client, admin, account, tmp_path
):
    assert "x:@handle" in client.delete("/api/v1/admin/accounts?account=x:rumours", headers=admin).text
    api("POST", f"review/{api('POST', 'feedback', {'account': 'x:1'})['id']}/accept")
    cli("import", "corpus", track_records(tmp_path / "records"))
    assert account("x:1")["badge"] == "unknown"


@pytest.mark.parametrize("name", ["records", "a copy"])
def test_a_corpus_that_flips_labels_is_held(cli, account, records, name):
    articles = records / "articles.jsonl"
    articles.write_text(articles.read_text().replace('"label": "real"', '"label": "fake"'))
    assert "is held" in cli("import", "corpus", records, "--name", name).stderr
    assert account("x:2")["badge"] == "strongly_credible"
