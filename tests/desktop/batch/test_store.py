import random
import sqlite3
from contextlib import closing

import pytest

from desktop.batch import format
from desktop.batch.chunks import MAX_BYTES, plan
from desktop.batch.export import export
from desktop.batch.query import Query, select, summarise
from desktop.batch.store import Batch, Queued
from desktop.progress import Cancelled, Progress
from ml.display import VERDICT_NAMES
from ml.records import Result
from ml.tables import InputRow
from tests.desktop.samples import read_csv


def made(tmp_path, articles):
    path = tmp_path / "test.factlight"
    format.create(path, "Test", [InputRow(article, {"desk": article.get("desk")}) for article in articles])
    return closing(Batch(path))


def test_a_batch_opens_in_one_window_at_a_time(tmp_path):
    with made(tmp_path, [{"text": "One"}]) as batch, pytest.raises(ValueError, match="another window"):
        Batch(batch.path)


def test_a_newer_format_is_refused(tmp_path):
    with made(tmp_path, [{"text": "One"}]) as batch:
        batch.read(f"PRAGMA user_version = {format.VERSION + 1}")
    with pytest.raises(ValueError, match="newer Factlight"):
        Batch(batch.path)


def test_another_program_s_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE rows (number)")
    with pytest.raises(ValueError, match="not a Factlight batch"):
        Batch(tmp_path / "other.db")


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
        assert select(batch, Query(search=search)) == found


@pytest.mark.parametrize("seed", range(5))
def test_queries_and_summaries_agree_with_the_rows(tmp_path, seed):
    pick = random.Random(seed)
    with made(tmp_path, [{"url": f"https://s{pick.randrange(4)}.example/{n}"} for n in range(200)]) as batch:
        verdicts, chances = list(VERDICT_NAMES), [0, 0.1, 0.55, 0.999, 1]
        done = pick.sample(range(200), 150)
        batch.save({n: Result(verdict=pick.choice(verdicts), probability=pick.choice(chances)) for n in done})
        summary = summarise(batch)
        assert (batch.waiting, summary.statuses["waiting"], sum(summary.bins)) == (50, 50, 150)
        for tenth, count in enumerate(summary.bins):
            assert len(select(batch, Query(bin=tenth))) == count
        for site, flagged, _ in summary.flagged_sites:
            expected = [row.number for row in batch.rows if (row.site, row.status) == (site, "likely_false")]
            assert select(batch, Query("likely_false", site)) == expected and len(expected) == flagged
        for sign in (1, -1):
            ranked = sorted(done, key=lambda n, sign=sign: (sign * batch.rows[n].probability, n))
            assert select(batch, Query(sort="probability", descending=sign < 0))[:150] == ranked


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
