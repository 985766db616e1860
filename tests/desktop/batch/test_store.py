import random
import sqlite3
from contextlib import closing

import pytest

from desktop.batch import schema
from desktop.batch.chunks import MAX_BYTES, plan
from desktop.batch.export import export
from desktop.batch.grouping import take
from desktop.batch.query import Query, select
from desktop.batch.store import Batch, Queued
from desktop.batch.summary import summarise
from desktop.progress import Cancelled, Progress
from ml.schema.display import VERDICT_NAMES
from ml.schema.results import Result
from tests.desktop.batch.making import grouped, made
from tests.desktop.samples import read_csv


def test_a_batch_opens_in_one_window_at_a_time(tmp_path):
    with made(tmp_path, [{"text": "One"}]) as batch, pytest.raises(ValueError, match="another window"):
        Batch(batch.path)


def test_a_newer_format_is_refused(tmp_path):
    with made(tmp_path, [{"text": "One"}]) as batch:
        batch.read(f"PRAGMA user_version = {schema.VERSION + 1}")
    with pytest.raises(ValueError, match="newer Factlight"):
        Batch(batch.path)


def test_another_program_s_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE rows (number)")
    with pytest.raises(ValueError, match="not a Factlight batch"):
        Batch(tmp_path / "other.db")


def test_a_long_queue_comes_in_slices_that_never_split_a_link(tmp_path, monkeypatch):
    monkeypatch.setattr("desktop.batch.store._SLICE", 2)
    link, other = {"url": "https://a.example/1"}, {"url": "https://a.example/2"}
    with made(tmp_path, [link, other, {"text": "One"}, link]) as batch:
        assert [row.number for row in batch.queued()] == [0, 2, 3]


def test_an_empty_input_leaves_no_file(tmp_path):
    with pytest.raises(ValueError, match="nothing to check"):
        made(tmp_path, [])
    assert list(tmp_path.iterdir()) == []


def test_an_exported_row_can_be_traced_to_its_input(tmp_path):
    articles = [{"url": "https://short.example/a"}, {"url": "htp:/typo"}, {"text": "=A bare\ntext"}]
    with made(tmp_path, articles) as batch:
        batch.save({0: Result(url="https://long.example/story"), 1: Result(error="No link."), 2: Result()})
        export(batch, [2, 1, 0], tmp_path / "out.csv", Progress())
    assert [(row["row"], row["given"], row["url"]) for row in read_csv(tmp_path / "out.csv")] == [
        ("3", "'=A bare text", ""),
        ("2", "htp:/typo", ""),
        ("1", "https://short.example/a", "https://long.example/story"),
    ]


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".html"])
def test_a_cancelled_export_leaves_the_old_file(tmp_path, suffix):
    (folder := tmp_path / "out").mkdir()
    (target := folder / f"old{suffix}").write_text("old")
    with made(tmp_path, [{"text": "One"}]) as batch, pytest.raises(Cancelled):
        export(batch, [0], target, Progress(cancelled=True))
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("élite", [0]),
        ("ПРАВДА", [1]),
        ("100%", [2]),
        ("%", [2]),
        ("_", []),
        ("*", [3]),
        ("[sic]", [3]),
        ("don't", [1]),
        ("zoë", [2]),
        ("desk", []),
        ("sure water", []),
        ("water hide", [0]),
        ('"water hide"', []),
    ],
)
def test_search_takes_words_literally_in_any_case(tmp_path, search, found):
    articles = [
        {"title": "ÉLITES", "text": "They hide the water."},
        {"title": "Two", "text": "Don’t read правда."},
        {"title": "Three", "text": "It is 100% sure.", "desk": "ZOË"},
        {"title": "Four*", "text": "He seen [sic] it."},
    ]
    with made(tmp_path, articles) as batch:
        assert select(batch, Query(search=search)).lines == found


@pytest.mark.parametrize("seed", range(5))
def test_queries_and_summaries_agree_with_the_rows(tmp_path, seed):
    pick = random.Random(seed)
    with made(tmp_path, [{"url": f"https://s{pick.randrange(4)}.example/{n}"} for n in range(200)]) as batch:
        verdicts, chances = list(VERDICT_NAMES), [0, 0.1, 0.55, 0.999, 1]
        done = pick.sample(range(200), 150)
        batch.save({n: Result(verdict=pick.choice(verdicts), probability=pick.choice(chances)) for n in done})
        summary = summarise(batch)
        assert (batch.waiting, summary.statuses["waiting"]) == (50, 50)
        for status, count in summary.statuses.items():
            assert select(batch, Query(status=status)).matches == count
        for site, flagged, _ in summary.flagged_sites:
            expected = [row.number for row in batch.rows if (row.site, row.status) == (site, "likely_false")]
            listing = select(batch, Query("likely_false", site=site, sort="number", descending=False))
            assert listing.lines == expected and len(expected) == flagged

        take(batch, grouped([pick.choice([None, f"g{pick.randrange(40)}"]) for _ in range(200)]), 200)
        batch.set_fields(pick.sample(range(200), 20), shortlisted=True)
        for query in (
            Query(),
            Query(sort="size"),
            Query(subset="shortlist", sort="title"),
            Query(folded=False),
        ):
            listing = select(batch, query)
            expected = [row.number for row in batch.rows if row.shortlisted or not query.subset]
            assert sorted(listing.shown_rows()) == expected
            assert sorted(n for n in listing.order(listing.lines) if n >= 0) == expected
        assert sum(select(batch, Query())[line].size for line in select(batch, Query()).lines) == 200


@pytest.mark.parametrize("seed", range(10))
def test_each_row_is_in_one_chunk_and_so_is_each_link(seed):
    pick = random.Random(seed)
    links = ["", "", *(f"https://s{n % 7}.example/{n}" for n in range(150))]
    sizes = [100, 100, 100, MAX_BYTES // 3, 2 * MAX_BYTES]
    queued = [
        Queued(n, pick.choice(links), pick.choice(sizes), pick.choice([None] * 9 + ["x"])) for n in range(500)
    ]
    chunks = [chunk for stage in plan(queued) for chunk in stage.chunks]
    assert sorted(row for chunk in chunks for group in chunk for row in group) == queued
    fetched = [link for chunk in chunks for link in {row.link for group in chunk for row in group} if link]
    assert len(fetched) == len(set(fetched))
    assert all(len(chunk) == 1 or sum(group[0].bytes for group in chunk) <= MAX_BYTES for chunk in chunks)
