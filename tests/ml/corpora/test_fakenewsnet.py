import csv
import json
from datetime import UTC, datetime

import pytest

from ml.corpora.fakenewsnet.export import write_corpus
from ml.corpora.fakenewsnet.rows import FakeNewsNet
from ml.corpora.folder import Corpus
from ml.support.errors import InputError

FIRST = 900_000_000_000_000_001
PROFILE = {"followers_count": 12, "friends_count": 3, "statuses_count": 40, "verified": False, "location": ""}


def write_table(path, *rows, header=("id", "news_url", "title", "tweet_ids")):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def tweet(number, user, **fields):
    stamp = "Wed Oct 10 20:19:24 +0000 2018"
    return {"id": 9e17, "id_str": str(FIRST + number), "created_at": stamp, "user": user, **fields}


def write_crawl(root):
    article = "politifact/fake/politifact1"
    content = {
        "url": "hoax.example/moon",
        "title": "Home",
        "text": "The moon is gone.",
        "publish_date": -86400.0,
    }
    files = {
        f"{article}/news content.json": content,
        f"{article}/tweets/{FIRST}.json": tweet(
            0, {"id": 7, "screen_name": "ann", **PROFILE}, text="A &amp; B"
        ),
        f"{article}/tweets/{FIRST + 1}.json": tweet(
            1, {"id": 8}, full_text="Untrue", in_reply_to_status_id=5
        ),
        f"{article}/retweets/{FIRST}.json": {"retweets": [tweet(2, {"id": 9})]},
        f"gossipcop/real/gossipcop-2/tweets/{FIRST + 3}.json": tweet(3, {"id": 7}),
        "user_profiles/8.json": {"id": 8, **PROFILE, "location": "Leeds"},
    }
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(json.dumps(content))
    return root


def test_a_table_keeps_its_very_long_cells(tmp_path):
    ids = "\t".join(str(FIRST + n) for n in range(30_000))
    table = write_table(
        tmp_path / "politifact_real.csv", ["p1", "a.example/x", "One, two", ids], ["p2", "", "B", ""]
    )
    rows = FakeNewsNet([table])
    assert [(a.label, a.url, a.title) for a in rows.articles()] == [
        ("real", "a.example/x", "One, two"),
        ("real", None, "B"),
    ]
    assert rows.bare_tweet_ids() == {"real/p1": ids}


def test_an_id_under_both_labels_keeps_both_rows(tmp_path):
    for label in ("fake", "real"):
        write_table(tmp_path / "dataset" / f"politifact_{label}.csv", ["p1", "a.example/x", "A", ""])
    assert [article.label for article in FakeNewsNet([tmp_path]).articles()] == ["fake", "real"]


def test_a_crawl_gives_posts_replies_reposts_and_profiles(tmp_path):
    rows = FakeNewsNet([write_crawl(tmp_path) / "politifact"])
    assert [(e.id, e.account_id, e.kind, e.text, e.parent_id) for e in rows.engagements()] == [
        (str(FIRST), "7", "post", "A & B", None),
        (str(FIRST + 1), "8", "reply", "Untrue", "5"),
        (str(FIRST + 2), "9", "repost", None, str(FIRST)),
    ]
    assert next(rows.engagements()).created_at == datetime(2018, 10, 10, 20, 19, 24, tzinfo=UTC)
    assert [(a.followers, a.has_location) for a in rows.accounts()] == [(12, False), (12, True), (None, None)]


def test_tables_and_crawl_are_joined_by_id(tmp_path):
    write_table(tmp_path / "politifact_fake.csv", ["politifact1", "", "Moon gone", f"{FIRST}\t{FIRST + 9}"])
    rows = FakeNewsNet([write_crawl(tmp_path)])
    article = next(rows.articles())
    assert (article.url, article.title, article.text) == (
        "hoax.example/moon",
        "Moon gone",
        "The moon is gone.",
    )
    assert article.published.startswith("1969-12-31")
    assert rows.bare_tweet_ids() == {article.id: str(FIRST + 9)}


@pytest.mark.parametrize(
    "content", ['{"id": 1, "us', "", "[]", '{"id": 1, "user": {"id": 2}, "created_at": 5}']
)
def test_a_broken_file_is_passed_over(tmp_path, content):
    broken = write_crawl(tmp_path) / "politifact/fake/politifact1/tweets/1.json"
    broken.write_text(content)
    rows = FakeNewsNet([tmp_path])
    assert len(list(rows.engagements())) == 4
    assert {path.name for path in rows.crawl.broken} == {broken.name}


def test_a_crawl_becomes_a_corpus_and_overwrites_nothing(tmp_path):
    rows = FakeNewsNet([write_crawl(tmp_path / "crawl")])
    write_corpus(rows, tmp_path / "corpus")
    stories = Corpus(tmp_path / "corpus").stories()
    assert [(story.label, len(story.engagements)) for story in stories] == [("real", 1), ("fake", 3)]
    with pytest.raises(InputError, match="not empty"):
        write_corpus(rows, tmp_path / "corpus")


def test_other_files_are_refused_with_the_cause(tmp_path):
    row = ["p1", "a.example/x", "A", ""]
    cases = {
        "no FakeNewsNet articles": tmp_path,
        '"fake" or "real" in its name': write_table(tmp_path / "fakenewsnet.csv", row),
        "should have the columns": write_table(
            tmp_path / "real.csv", row, header=["key", "url", "title", "x"]
        ),
        "line 3: the id is missing": write_table(tmp_path / "fake.csv", row, ["", *row[1:]]),
    }
    for message, path in cases.items():
        with pytest.raises(InputError, match=message):
            FakeNewsNet([path])
