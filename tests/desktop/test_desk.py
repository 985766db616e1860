"""The team's desk in the real window."""

import pytest

from desktop.dialogs.picker import Picker
from desktop.dialogs.ruling import RulingDialog
from tests.desktop.conftest import running
from tests.desktop.driver import words
from tests.desktop.samples import write_csv
from tests.live import LiveServer

RUMOUR = "The reservoir above Eastmere will be drained for a golf course"
OTHER = "Pigeons in the old town carry <b>cameras</b> for the tax office"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("team") / "home") as live:
        assert live.run("token", "create", "--role", "analyst", "--name", "Ana").returncode == 0
        yield live


@pytest.fixture
def ui(launch, team, tmp_path):
    return launch(running(team, tmp_path / "home"))


def select(ui, title):
    desk = ui.window.desk
    ui.until(lambda: desk.found and any(title in case.title for case in desk.found.cases))
    desk.table.go_to(next(n for n, case in enumerate(desk.found.cases) if title in case.title))
    ui.until(lambda: desk.case.shown and title in desk.case.shown.title)


def test_rows_become_cases_that_are_shared_merged_split_and_ruled_on(ui, team, tmp_path):
    batch = ui.check(
        write_csv(tmp_path / "tips.csv", [{"text": RUMOUR, "Shares": 90}, {"text": OTHER, "Shares": 2}])
    )
    batch.set_fields([0], note="My own note")
    ui.page.table.selectAll()
    ui.menu("to_desk")
    ui.until(lambda: "Sent 2 rows to the desk, into 2 cases" in ui.window.statusBar().currentMessage())
    ui.menu("desk")
    desk, panel = ui.window.desk, ui.window.desk.case
    select(ui, "reservoir")
    case = f"cases/{panel.shown.id}"
    assert panel.shown.reach == 90 and "My own note" not in team.call("GET", case).text

    # A colleague is quicker, and the draft survives both that and a look at another case.
    panel.note.setPlainText("Rang the water board")
    assert team.call("PATCH", case, json={"assignee": "Ana"}).ok
    ui.choose(panel.assignee, desk.found.me)
    ui.until(lambda: ui.window.notice.isVisible() and panel.assignee.currentText() == "Ana")
    select(ui, "Pigeons")
    assert panel.note.toPlainText() == "" and OTHER in words(panel)
    select(ui, "reservoir")
    ui.click(panel.add_note)
    ui.until(lambda: "Rang the water board" in words(panel) and not panel.note.toPlainText())

    select(ui, "Pigeons")
    ui.click(panel.merge)
    picker = ui.dialog(Picker)
    ui.until(lambda: picker.table.content.order)
    picker.table.go_to(0)
    ui.click(picker.go)
    ui.until(lambda: len(desk.found.cases) == 1 and len(panel.ticks) == 2)
    panel.ticks[next(a.id for a in panel.shown.arrivals if a.text == OTHER)].click()
    ui.click(panel.split)
    ui.until(lambda: len(desk.found.cases) == 2 and panel.shown.arrival_count == 1)

    ui.click(panel.rule)
    dialog = ui.dialog(RulingDialog)
    ui.click(dialog.go)
    assert "needs a claim, a rating and a reason" in dialog.fault.text()
    ui.choose(dialog.rating, "False")
    dialog.why.setPlainText("The water board has no such plan.")
    [tick] = dialog.ticks.values()
    tick.click()
    ui.click(dialog.go)
    ui.until(lambda: panel.shown.status == "ruled")
    assert (panel.shown.ruling.claim, panel.shown.arrivals[0].label) == (RUMOUR, "fake")

    ui.follow(panel, "Correct")
    dialog, ruling = ui.dialog(RulingDialog), panel.shown.ruling
    theirs = {"claim": RUMOUR, "rating": "unproven", "why": "Asking again.", "version": ruling.version}
    assert team.call("PUT", f"rulings/{ruling.id}", json=theirs).ok
    ui.click(dialog.go)
    ui.until(lambda: "Asking again." in dialog.fault.text())
    ui.click(dialog.go)
    ui.until(lambda: panel.shown.ruling.version == 3 and panel.shown.ruling.rating == "false")
    ui.follow(panel, "Withdraw")
    ui.answer("Withdraw")
    ui.until(lambda: team.call("GET", f"rulings/{ruling.id}").json()["withdrawn"])


def test_labelling_a_short_message_false_offers_a_ruling(ui, team, tmp_path):
    message = "Buses in Eastmere are free for anyone who wears a hat"
    rows = [{"url": "", "text": message}, {"url": "https://mill.example/hats", "text": "A page about hats"}]
    ui.check(write_csv(tmp_path / "tips.csv", rows))
    offer = ui.page.ruling_offer
    for number, is_offered in ((1, False), (0, True)):
        ui.page.table.go_to(number)
        ui.press("F")
        ui.finish()
        assert offer.isVisible() == is_offered
    ui.click(offer.accept)
    dialog = ui.dialog(RulingDialog)
    dialog.why.setPlainText("The bus company says that fares are unchanged.")
    ui.click(dialog.go)
    ui.until(lambda: not offer.isVisible())
    [check] = team.call("POST", "check", json={"text": f"{message}!"}).json()["fact_checks"]
    assert (check["claim"], check["ruling"]) == (message, "false")
