"""Labels on moved links, on bad rows and by accident."""

import threading
from itertools import count

from desktop.worker import Worker
from tests.desktop.samples import REPORT, write_csv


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
    rows = [{"url": f"https://{site}.example/typed", "text": REPORT} for site in ("harbour", "surf")]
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
    batch = ui.check(write_csv(tmp_path / "spelt.csv", [{"url": link, "text": REPORT} for link in links]))
    ui.press("S")
    ui.settle()
    assert [row.status == "satire" for row in batch.rows] == [True, True, False]


def test_quitting_waits_for_work_that_makes_headway(qapp):
    worker, gate, steps = Worker(qapp), threading.Event(), count()
    worker.submit(gate.wait)
    worker.wait(0.001, lambda: "standing still")
    assert not gate.is_set()
    worker.wait(0.001, lambda: (step := next(steps), step == 20 and gate.set()))
    assert gate.is_set()
