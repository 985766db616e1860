"""Notes, the user's own columns, labels on stories, and Check Again."""

import threading

from desktop.batch.grouping import take
from desktop.batch.query import OWN
from desktop.dialogs.columns import ColumnsDialog
from ml.schema.results import Result
from tests.desktop.batch.making import flagged, grouped
from tests.desktop.driver import words
from tests.desktop.samples import RANT, REPORT, own_text, write_csv


def sheet(tmp_path, site, texts, **columns):
    rows = [
        {"url": f"https://{site}.example/{n}", "text": text}
        | {name: cells[n] for name, cells in columns.items()}
        for n, text in enumerate(texts)
    ]
    return write_csv(tmp_path / "sheet.csv", rows)


def test_a_note_stays_with_its_row_also_when_the_app_quits_at_once(launch, tmp_path):
    ui = launch()
    ui.check(sheet(tmp_path, "noted", [REPORT, RANT]))
    for position, note in enumerate(["first, surely", "second"]):
        ui.page.table.setFocus()
        ui.page.table.go_to(position)
        ui.settle()
        ui.press("N")
        ui.qtbot.keyClicks(ui.page.detail.row_actions.note, note)
    ui.quit()
    ui = launch()
    ui.settle()
    assert [(row.note, row.label, row.shortlisted) for row in ui.shown] == [
        ("first, surely", None, False),
        ("second", None, False),
    ]


def test_a_note_is_not_written_over_while_the_batch_is_busy(ui, tmp_path):
    batch, note = ui.check(sheet(tmp_path, "busy", [REPORT, RANT])), ui.page.detail.row_actions.note
    ui.session.worker.submit((busy := threading.Event()).wait)
    for position, typed in [(0, "first"), (1, ""), (0, "My ")]:
        ui.page.table.go_to(position)
        ui.until(lambda at=position: ui.page.detail.details and ui.page.detail.details.line.number == at)
        ui.qtbot.keyClicks(note, typed)
    note.save()
    busy.set()
    ui.settle()
    assert [row.note for row in batch.rows] == ["My first", ""]


def test_a_story_shows_each_note_and_one_can_be_written_afresh(ui, tmp_path):
    batch, note = ui.check(sheet(tmp_path, "notes", [REPORT] * 2)), ui.page.detail.row_actions.note
    for number, text in enumerate(["Old", "Keep this"]):
        batch.set_fields([number], note=text)
    take(batch, grouped(["g1"] * 2), 2)
    ui.page.table.go_to(1)
    ui.session.ticked.emit()
    ui.settle()
    assert "Row 2: Keep this" in words(ui.page.detail)
    for key in ("N", "Ctrl+A", "Del"):
        ui.press(key)
    note.save()
    ui.settle()
    ui.qtbot.keyClicks(note, "New")
    note.save()
    ui.settle()
    assert [row.note for row in batch.rows] == ["New", "Keep this"]


def test_an_own_column_is_shown_sorted_and_used_as_reach(ui, tmp_path):
    ui.check(sheet(tmp_path, "columns", [REPORT] * 3, Audience=["9", "unknown", "1,000"]))
    ui.menu("columns")
    dialog = ui.dialog(ColumnsDialog)
    dialog.shown["Audience"].click()
    ui.choose(dialog.reach, "Audience")
    ui.click(dialog.go)
    ui.settle()
    ui.sort_by(f"{OWN}Audience")
    cells = [
        ui.page.table.content.index(position, ui.place(f"{OWN}Audience")).data() for position in range(3)
    ]
    assert (cells, [row.reach for row in ui.shown]) == (["1,000", "9", "unknown"], [1000, 9, None])


def test_check_again_shows_what_changed_and_fetches_nothing(ui, server, sites, tmp_path):
    links = [sites.link("plain", number) for number in (7101, 7102)]
    batch = ui.check(write_csv(tmp_path / "again.csv", [{"url": link} for link in links]))
    before = batch.rows[1].finding
    server.call("POST", "labels", json={"url": links[1], "label": "satire"}).raise_for_status()
    ui.menu("again")
    ui.finish()
    assert [(row.number, row.ruled, row.label) for row in ui.shown] == [(1, "satire", None)]
    assert f"Was “{before}”. Now labelled satire." in words(ui.page.detail)
    ui.menu("again")
    ui.finish()
    assert ui.window.statusBar().currentMessage() == "Checked again: nothing changed"
    assert len(ui.shown) == 2 and [sites.visits(link) for link in links] == [1, 1]


def test_a_cleared_row_of_a_story_is_not_called_false_unseen(ui, tmp_path):
    batch = ui.check(sheet(tmp_path, "mixed", [own_text(f"mixed {number}") for number in range(3)]))
    batch.save({2: Result(verdict="no_warning", url=batch.rows[2].url)})
    take(batch, grouped(["g1"] * 3), 3)
    ui.session.ticked.emit()
    ui.settle()
    ui.press("F")
    assert "may only report" in ui.answer("Label the other 2")
    ui.settle()
    assert [row.label for row in batch.rows] == ["fake", "fake", None]
    ui.page.table.setFocus()
    ui.press("Right")
    ui.page.table.go_to_number(2)
    ui.menu("take_apart")
    ui.settle()
    assert [(line.size, line.label) for line in ui.shown] == [
        (2, "fake"),
        (1, "fake"),
        (1, "fake"),
        (1, None),
    ]


def test_the_queue_holds_still_while_it_is_labelled(ui, tmp_path):
    batch = ui.check(sheet(tmp_path, "still", ["One", "Two", "Three"], Shares=[1, 300, 20]))
    batch.save({number: flagged(url=row.url) for number, row in enumerate(batch.rows)})
    ui.click(ui.page.filters.pressing)
    ui.settle()
    ui.page.table.go_to(0)
    ui.press("R")
    ui.settle()
    assert [(row.number, row.label) for row in ui.shown] == [(1, "real"), (2, None), (0, None)]
    ui.press("Esc")
    ui.settle()
    assert [row.number for row in ui.shown] == [2, 0, 1]
