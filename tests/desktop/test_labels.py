"""Labels on moved links, on bad rows and by accident."""

import json
import threading
from itertools import count

from desktop.remote.client import Client
from desktop.worker import Worker
from tests.desktop.samples import own_text, write_csv


def test_a_moved_link_keeps_the_ruling_on_its_old_address(ui, server, sites, tmp_path):
    link = sites.link("moved", 7001)
    server.call("POST", "labels", json={"url": link, "label": "fake"}).raise_for_status()
    batch = ui.check(write_csv(tmp_path / "moved.csv", [{"url": link}]))
    before = batch.rows[0]
    assert (before.status, before.url) == ("likely_false", sites.link("page", 7001))
    ui.press("R")
    ui.settle()
    assert batch.rows[0].status == "no_warning"
    ui.press("Ctrl+Z")
    ui.settle()
    assert batch.rows[0] == before
    assert sites.visits(link) == 1


def test_labelling_goes_on_past_a_row_that_cannot_be_labelled(ui, sites, tmp_path):
    rows = [{"url": sites.link("page", 7003)}, {"url": "htp:/typo"}, {"url": sites.link("page", 7004)}]
    batch = ui.check(write_csv(tmp_path / "typo.csv", rows))
    ui.press("Ctrl+A")
    ui.press("S")
    ui.settle()
    assert [(row.label, row.status) for row in batch.rows] == [
        ("satire", "satire"),
        (None, "failed"),
        ("satire", "satire"),
    ]
    assert ui.window.notice.message.text().startswith("1 row could not be labelled. Row 2:")


def test_typing_a_site_s_name_into_its_filter_labels_nothing(ui, tmp_path):
    rows = [{"url": f"https://{site}.example/typed", "text": own_text(site)} for site in ("harbour", "surf")]
    batch = ui.check(write_csv(tmp_path / "sites.csv", rows))
    ui.page.filters.site.setFocus()
    for key in "SURF":
        ui.press(key)
    ui.settle()
    assert [row.label for row in batch.rows] == [None, None]
    assert [row.site for row in ui.shown] == ["surf.example"]


def test_a_label_reaches_other_spellings_of_its_link(ui, tmp_path):
    links = [
        "https://spelt.example/a?id=1",
        "http://www.spelt.example/a/?id=1&utm_source=x",
        "https://spelt.example/a?id=2",
    ]
    batch = ui.check(
        write_csv(tmp_path / "spelt.csv", [{"url": link, "text": own_text(link)} for link in links])
    )
    ui.press("S")
    ui.settle()
    assert [row.status == "satire" for row in batch.rows] == [True, True, False]


def test_an_overruled_label_gives_way_and_can_be_set_again(ui, server, tmp_path):
    link = "https://overruled.example/a"
    batch = ui.check(write_csv(tmp_path / "overruled.csv", [{"url": link, "text": own_text(link)}]))
    ui.press("S")
    ui.settle()
    server.call("POST", "labels", json={"url": link, "label": "real"}).raise_for_status()
    ui.menu("again")
    ui.finish()
    assert ui.page.table.content.index(0, ui.place("label")).data() == "Real\nElsewhere"
    ui.press("S")
    ui.settle()
    assert batch.rows[0].status == "satire"


def test_a_label_keeps_what_only_the_page_s_markup_told(ui, tmp_path):
    dated = '<meta property="article:published_time" content="2015-03-01T09:00:00Z">'
    page = f"<html><head>{dated}</head><body><article><h1>Old news</h1><p>{own_text('old')}</p></article>"
    (path := tmp_path / "old.jsonl").write_text(json.dumps({"url": "https://old.example/a", "html": page}))
    batch = ui.check(path)
    assert "age" in [signal.name for signal in batch.entry(0).result.signals]
    for key in "SU":
        ui.press(key)
        ui.settle()
        assert [signal.name for signal in batch.entry(0).result.signals].count("age") == 1


def test_labelling_many_rows_shows_its_progress_and_can_be_stopped_and_undone(ui, tmp_path, monkeypatch):
    rows = [
        {"url": f"https://bulk.example/{number}", "text": own_text(f"bulk {number}")} for number in range(6)
    ]
    batch = ui.check(write_csv(tmp_path / "bulk.csv", rows))
    before, bar, calls, add_label = (
        list(batch.rows),
        ui.page.run_bar,
        threading.Semaphore(2),
        Client.add_label,
    )
    monkeypatch.setattr(Client, "add_label", lambda *given: calls.acquire() and add_label(*given))
    ui.press("Ctrl+A")
    ui.press("S")
    ui.until(lambda: bar.state.text() == "Labelling… 2 of 6")
    ui.click(bar.stop)
    calls.release()
    ui.settle()
    labelled = [row.label == "satire" for row in batch.rows]
    assert sum(labelled) in (2, 3) and [row.status == "satire" for row in batch.rows] == labelled
    ui.until(bar.stop.isHidden)
    ui.press("Ctrl+Z")
    ui.settle()
    assert list(batch.rows) == before


def test_a_copied_batch_takes_back_its_labels_and_no_other_server_s(ui, server, tmp_path):
    links = [f"https://copied.example/{number}" for number in range(2)]

    def standing(link):
        labels = server.call("GET", "labels", params={"url": link}).json()["labels"]
        return [label["label"] for label in labels if not label["withdrawn_at"]]

    batch = ui.check(
        write_csv(tmp_path / "copied.csv", [{"url": link, "text": own_text(link)} for link in links])
    )
    ui.press("Ctrl+A")
    ui.press("S")
    ui.settle()
    # As if the second label had been set on a colleague's computer, where its id means another label.
    colleague = Client(server.url, "their token", local=True).name
    batch.set_label(1, "satire", colleague, batch.read("SELECT id FROM labels WHERE number = 1")[0][0])
    batch.save_copy(tmp_path / "copy.factlight")
    ui.drop(tmp_path / "copy.factlight")
    ui.until(lambda: ui.session.batch is not batch)
    ui.settle()
    ui.press("Ctrl+A")
    ui.press("U")
    ui.settle()
    assert [row.label for row in ui.session.batch.rows] == [None, None]
    assert list(map(standing, links)) == [[], ["satire"]]
    assert ui.window.notice.message.text().startswith("Another server still holds 1 label")


def test_quitting_waits_for_work_that_makes_progress(qapp):
    worker, gate, steps = Worker(qapp), threading.Event(), count()
    worker.submit(gate.wait)
    worker.wait(0.001, lambda: "standing still")
    assert not gate.is_set()
    worker.wait(0.001, lambda: (step := next(steps), step == 20 and gate.set()))
    assert gate.is_set()
