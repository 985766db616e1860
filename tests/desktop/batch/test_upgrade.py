"""A batch that the first release saved opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from desktop.batch.store import Batch
from tests.desktop.driver import words


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "monday.factlight"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    return path


def table(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def test_nothing_is_lost(saved):
    kept = [f"SELECT * FROM {name}" for name in ("inputs", "labels")]
    kept += ["SELECT number, status, probability, url, site, sharers, label FROM rows"]
    kept += ["SELECT number, collect FROM queue", "SELECT number, retry, text FROM results"]
    before, results = [table(saved, query) for query in kept], table(saved, "SELECT result FROM results")
    with closing(Batch(saved)) as batch:
        entries = list(batch.entries(range(7)))
    assert [table(saved, query) for query in kept] == before
    assert (batch.name, batch.extra_columns, batch.paused) == ("monday.csv", ["Shares", "Desk"], True)
    assert (batch.waiting, batch.to_retry) == (1, 1)
    for (old,), entry in zip(results, entries, strict=False):
        old, new = json.loads(old), entry.result
        assert [signal["sentence"] for signal in old["signals"]] == [
            signal.sentence for signal in new.signals
        ]
        assert [sharer["account"] for sharer in old["sharers"]] == [sharer.account for sharer in new.sharers]
        assert all(signal.title for signal in new.signals)
    assert [row.finding for row in list(batch.rows)[1:4]] == [
        "Warning signs in its site and wording",
        "Not sure",
        "Likely false or misleading",
    ]
    assert (batch.rows[1].reach, batch.rows[3].fact_check) == (1200, "False")


def test_an_upgrade_that_fails_leaves_the_file_as_it_was(saved):
    with closing(sqlite3.connect(saved)) as database, database:
        database.execute("UPDATE results SET result = '{' WHERE number = 4")
    before = saved.read_bytes()
    with pytest.raises(ValueError, match="damaged"):
        Batch(saved)
    assert saved.read_bytes() == before


def test_it_is_shown_resumed_and_reported(ui, saved, tmp_path):
    ui.drop(saved)
    ui.finish()
    ui.page.table.go_to(3)
    ui.settle()
    assert "Checkers rated a claim made on this page" in words(ui.page.detail)
    ui.click(ui.page.run_bar.pause)
    ui.finish()
    assert ui.shown[6].probability is not None and not ui.session.batch.unfinished
    assert "Mayor opens bridge to nowhere" in ui.export(tmp_path / "old.html").read_text(encoding="utf-8")
