"""From opening a file through labelling to export, against the real server."""

import json
from uuid import uuid4

import pytest
from openpyxl import Workbook, load_workbook
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QSystemTrayIcon

from desktop.dialogs.new_batch import NewBatchDialog
from desktop.views.evidence import MarkedText
from tests.desktop.driver import words
from tests.desktop.samples import RANT, REPORT, read_csv, write_csv

MARKUP = "<b>Bold</b><img src='x'><script>alert(1)</script>"


@pytest.fixture
def stories(tmp_path):
    """Links of its own, since labels stay on the shared server."""
    tag = uuid4().hex
    rows = [
        ("https://harbour.example/bridge", "Council votes to repair bridge", REPORT, "Ana"),
        ("https://wakeup.example/water", "Élites hide the truth about water", RANT, "=1+1"),
        ("https://harbour.example/note", "A note", "Too short.", "Ben"),
        ("ftp://harbour.example/file", "Not a web link", "", "Ana"),
    ]
    table = [
        {"Link": f"{url}-{tag}", "Headline": t, "Body": text, "Desk": desk} for url, t, text, desk in rows
    ]
    return write_csv(tmp_path / "monday.csv", table)


def numbers(ui):
    ui.settle()
    return [row.number for row in ui.shown]


def test_a_file_is_opened_checked_labelled_and_exported(ui, stories, tmp_path):
    ui.click(ui.window.welcome.open)
    ui.pick_file(stories)
    preview = ui.dialog(NewBatchDialog)
    ui.until(preview.go.isEnabled)
    assert [box.currentText() for box in preview.roles.values()] == ["Link", "Headline", "Body", "None"]

    assert 'links from "Link"' in preview.note.text()

    batch = ui.check()
    assert [row.probability is not None for row in ui.shown] == [True, True, False, False]
    assert [row.status for row in ui.shown[2:]] == ["not_checked", "failed"]
    assert "http" in ui.shown[3].reason
    assert "Desk: Ana" in words(ui.page.detail)
    assert batch.rows[0].strength in words(ui.page.detail) and "%" not in words(ui.page.detail)
    assert REPORT in ui.page.detail.findChildren(MarkedText)[-1].toPlainText()

    unlabelled = list(batch.rows)
    for key in "SF":
        ui.press(key)
    ui.settle()
    assert [(row.label, row.status) for row in ui.shown[:2]] == [
        ("satire", "satire"),
        ("fake", "likely_false"),
    ]
    ui.press("Ctrl+Z")
    ui.settle()
    assert batch.rows[1] == unlabelled[1]
    assert batch.rows[0].label == "satire"

    exported = read_csv(ui.export(tmp_path / "out.csv"))
    assert [row["Desk"] for row in exported] == ["Ana", "'=1+1", "Ben", "Ana"]
    assert [row["label"] for row in exported] == ["satire", "", "", ""]
    assert exported[0]["verdict"] == "satire"
    sheet = load_workbook(ui.export(tmp_path / "out.xlsx")).active
    formula = sheet.cell(3, sheet.max_column)
    assert (formula.value, formula.data_type) == ("=1+1", "s")


def test_a_changed_label_replaces_the_old_one_and_can_be_redone(ui, stories):
    batch = ui.check(stories)
    before = batch.rows[0]
    for key in "FSU":
        ui.page.table.go_to(0)
        ui.press(key)
    ui.settle()
    assert batch.rows[0] == before
    for command, status in [("undo", "satire"), ("undo", "likely_false"), ("redo", "satire")]:
        ui.menu(command)
        ui.settle()
        assert batch.rows[0].status == status


def test_the_same_file_gives_the_results_of_the_command_line(ui, server, sites, tmp_path):
    posts = [{"account_id": str(n), "created_at": f"2026-05-01T10:0{n}:00Z"} for n in range(3)]
    rows = [
        {"id": 1, "title": "Bridge", "text": REPORT, "desk": "Ana"},
        {"id": "two", "text": RANT, "engagements": posts},
        {"id": "copy", "title": "Bridge", "text": REPORT},
        {"url": sites.link("page", 1)},
        {"url": sites.link("failing", 2)},
        {"html": f"<html><title>Saved</title><article><p>{REPORT}</p></article>"},
        {"id": "bad", "text": ["not", "a", "string"]},
    ]
    path = tmp_path / "mixed.jsonl"
    path.write_text("\n".join([*map(json.dumps, rows), "{broken"]))
    ui.check(path)
    exported = [json.loads(line) for line in ui.export(tmp_path / "out.jsonl").read_bytes().splitlines()]
    printed = [
        json.loads(line) for line in server.run("check", path, "--format", "jsonl").stdout.splitlines()
    ]
    assert len(exported) == len(printed) == 8
    assert exported[0]["extra"] == {"desk": "Ana"}
    for ours, theirs in zip(exported, printed, strict=True):
        keys = ours.keys() - {"label", "row", "given", "shortlisted", "desk_note", "changed", "extra"}
        assert {key: ours[key] for key in keys} == {key: theirs[key] for key in keys}


def test_sorting_filtering_searching_and_the_plots(ui, stories, tmp_path):
    batch = ui.check(stories)
    filters, summary = ui.page.filters, ui.page.summary
    ui.sort_by("site")
    assert numbers(ui)[-1] == 1
    assert ui.page.table.selected_numbers() == [0]

    ui.choose(filters.site, "wakeup")
    assert numbers(ui) == [1]
    ui.press("F")
    ui.press("Esc")
    ui.settle()
    ui.pick(summary.sites, "wakeup.example")
    assert (numbers(ui), filters.site.currentText()) == ([1], "wakeup.example")
    ui.click(filters.clear)
    ui.settle()

    failed = summary.verdicts.slot(len(summary.verdicts.bars) - 1).center().toPoint()
    ui.click(summary.verdicts, failed)
    assert numbers(ui) == [3]
    assert [row["title"] for row in read_csv(ui.export(tmp_path / "failed.csv", "shown"))] == [
        "Not a web link"
    ]
    ui.click(summary.verdicts, failed)
    assert len(numbers(ui)) == 4

    ui.pick(summary.grounds, "ruling")
    assert (
        [row.finding for row in ui.shown] == [summary.grounds.bars[0].name] == ["Likely false or misleading"]
    )
    ui.press("Esc")

    ui.press("Ctrl+F")
    ui.qtbot.keyClicks(filters.search, "officials COUNCIL bridge")  # f, r and s must type, not label
    ui.until(lambda: filters.query.search == "officials COUNCIL bridge")
    assert numbers(ui) == [0]
    assert [row.label for row in batch.rows] == [None, "fake", None, None]


def test_ambiguous_columns_are_chosen_in_the_preview(ui, sites, tmp_path):
    book = Workbook()
    book.active.append(["Found at", "Original", "verdict"])
    book.active.append([sites.link("plain", 1), sites.link("page", 2), "mine"])
    book.save(tmp_path / "two.xlsx")
    ui.drop(tmp_path / "two.xlsx")
    preview = ui.dialog(NewBatchDialog)
    ui.until(preview.fault.isVisible)
    assert "several columns" in preview.fault.text() and not preview.go.isEnabled()

    ui.choose(preview.roles["url"], "Original")
    ui.check()
    [row] = read_csv(ui.export(tmp_path / "out.csv"))
    assert (row["title"], row["verdict (input)"]) == ("Story 2", "mine")
    assert row["Found at"] == sites.link("plain", 1)
    assert list(sites.hits) == ["/page/2"]


def test_links_are_pasted_and_a_folder_is_dropped(ui, sites, tmp_path):
    QApplication.clipboard().setText(f"{sites.link('page', 1)}\n{sites.link('page', 2)}\n")
    ui.press("Ctrl+V")
    assert [row.title for row in ui.check().rows] == ["Story 1", "Story 2"]

    ui.menu("new")
    ui.dialog(NewBatchDialog).box.setPlainText(f"A headline\n\n{REPORT}")
    assert [row.title for row in ui.check().rows] == ["A headline"]

    (folder := tmp_path / "saved").mkdir()
    (folder / "a.txt").write_text(RANT)
    (folder / "b.txt").write_text("")
    first, second = ui.check(folder).rows
    assert first.probability is not None
    assert (second.status, second.reason) == ("failed", "b.txt is empty.")
    assert len(ui.window.recent.actions()) == 3


def test_a_very_long_paste_is_previewed_without_the_editor(ui, sites):
    QApplication.clipboard().setText("\n".join(sites.link("page", number) for number in range(12_000)))
    ui.menu("new")
    dialog = ui.dialog(NewBatchDialog)
    dialog.box.paste()
    ui.until(dialog.go.isEnabled)
    assert dialog.table.content.items[0].article == {"url": sites.link("page", 0)}
    assert not dialog.box.isVisible()


def test_markup_in_an_article_stays_text(ui, tmp_path):
    row = {"url": "javascript:alert(1)", "title": MARKUP, "text": f"{MARKUP} {REPORT}", MARKUP: MARKUP}
    ui.check(write_csv(tmp_path / "markup.csv", [row]))
    holders = [label for label in ui.window.findChildren(QLabel) if "<b>" in label.text()]
    assert holders and all(label.textFormat() == Qt.TextFormat.PlainText for label in holders)
    assert MARKUP in ui.page.detail.findChildren(MarkedText)[-1].toPlainText()
    assert "<img" not in ui.page.table.content.index(0, ui.place("title")).data(Qt.ItemDataRole.ToolTipRole)
    report = ui.export(tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in report
    assert not any(part in report for part in ("<script", "<img", "<link", 'href="javascript'))


def test_the_layout_and_the_batch_come_back_until_it_is_deleted(launch, stories):
    first = launch()
    batch = first.check(stories)
    light = QApplication.palette().window().color().lightness()
    first.menu("dark")
    assert QApplication.palette().window().color().lightness() < light
    first.menu("summary")
    first.page.table.setColumnWidth(first.place("site"), 222)
    first.quit()

    second = launch()
    second.settle()
    assert second.shown == list(batch.rows)
    assert (second.window.theme.choice, second.page.table.columnWidth(second.place("site"))) == ("dark", 222)
    assert not second.page.summary.isVisible()
    second.menu("delete")
    second.answer("Delete")
    second.until(lambda: not second.window.recent.actions())
    assert not batch.path.exists() and stories.exists()
    assert second.window.welcome.isVisible()


def test_copy_takes_the_rows_links_or_the_selected_text(ui, stories):
    batch = ui.check(stories)
    ui.press("Ctrl+A")
    ui.press("Ctrl+C")
    ui.until(lambda: QApplication.clipboard().text().split() == [row.url for row in batch.rows][:3])
    passage = ui.page.detail.findChildren(MarkedText)[-1]
    passage.setFocus()
    passage.selectAll()
    ui.press("Ctrl+C")
    assert REPORT in QApplication.clipboard().text()


def test_with_the_tray_on_closing_the_window_does_not_quit(launch, monkeypatch, qtbot):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)  # offscreen there is none
    ui = launch()
    ui.menu("tray")
    with qtbot.assertNotEmitted(ui.window.ended):
        ui.window.close()
    show, leave = ui.window.tray.contextMenu().actions()
    show.trigger()
    assert ui.window.isVisible()
    with qtbot.waitSignal(ui.window.ended):
        leave.trigger()


def test_a_file_that_is_no_batch_leaves_the_open_one_alone(ui, stories, tmp_path):
    batch = ui.check(stories)
    (path := tmp_path / "notes.factlight").write_text("Shopping list. " * 50)
    ui.drop(path)
    ui.until(ui.window.notice.isVisible)
    assert "not a Factlight batch" in ui.window.notice.message.text()
    assert ui.session.batch is batch


def test_every_column_fits_a_small_laptop_s_screen(ui, tmp_path):
    ui.window.resize(1280, 720)
    ui.check(
        write_csv(
            tmp_path / "many.csv", [{"text": f"{REPORT} {number}", "Shares": number} for number in range(30)]
        )
    )
    table = ui.page.table
    assert ui.window.width() == 1280
    assert table.horizontalHeader().length() <= table.viewport().width()
