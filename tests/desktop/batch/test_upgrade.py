"""A batch that an earlier release saved opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from desktop.batch.store import Batch
from tests.desktop.driver import words
from tests.released import RELEASES, stored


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


@pytest.mark.parametrize("release", RELEASES)
def test_a_batch_that_a_release_made_opens_whole_and_works(ui, tmp_path, release):
    (path := tmp_path / "monday.factlight").write_bytes(stored(release, "factlight"))
    results = [json.loads(result) for (result,) in table(path, "SELECT result FROM results ORDER BY number")]
    inputs = table(path, "SELECT * FROM inputs")
    ui.drop(path)
    ui.finish()
    batch = ui.session.batch
    assert batch.read("SELECT * FROM inputs") == inputs and len(results) == 6
    for old, entry in zip(results, batch.entries(range(6)), strict=True):
        new = entry.result.model_dump(mode="json")
        same = ("verdict", "probability", "title", "url", "reason", "error")
        assert [new[name] for name in same] == [old[name] for name in same]
        for name, key in (("signals", "sentence"), ("sharers", "account"), ("fact_checks", "claim")):
            assert [item[key] for item in new[name]] == [item[key] for item in old[name]]
        assert entry.result.tone == entry.row.tone
        ui.page.table.go_to_number(entry.row.number)
        ui.settle()
    assert [row.tone for row in batch.rows][1:] == ["bad", "bad", "bad", "neutral", "neutral"]
    assert batch.rows[0].tone != "good"  # only its wording spoke for it
    assert (batch.rows[1].label, batch.rows[1].reach, batch.entry(0).extra["Desk"]) == ("fake", 1200, "City")
    if release != "0.1.0":  # which had no notes
        assert (batch.rows[1].shortlisted, batch.rows[1].note) == (True, "Ask the water board")
    assert "Bridge repairs" in ui.export(tmp_path / "old.html").read_text(encoding="utf-8")
    ui.menu("again")
    ui.finish()
    assert batch.rows[0].probability is not None and not batch.unfinished
