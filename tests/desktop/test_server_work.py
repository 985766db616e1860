"""Team servers, sharers, accounts and retraining."""

import pytest
from PySide6.QtCore import Qt

from desktop.accounts import read_references, reference
from desktop.dialogs.connect import ConnectDialog
from desktop.dialogs.new_batch import NewBatchDialog
from desktop.dialogs.retrain import RetrainDialog
from desktop.dialogs.sharers import SharersDialog
from desktop.views.evidence import Timeline
from tests.desktop.driver import words
from tests.desktop.samples import RANT, REPORT, read_csv, write_csv
from tests.server.collectors.fakes import FakeX


def test_a_team_s_server_needs_a_good_token_and_is_remembered(launch, server, tmp_path):
    token = server.run("token", "create", "--role", "reader").stdout.strip()
    ui = launch()
    ui.menu("connect")
    dialog = ui.dialog(ConnectDialog)
    dialog.team.click()
    dialog.address.setText(server.url)
    dialog.token.setText("wrong")
    ui.click(dialog.go)
    ui.until(dialog.fault.isVisible)
    assert "token" in dialog.fault.text() and ui.session.connection.team is None
    dialog.token.setText(token)
    ui.click(dialog.go)
    ui.until(lambda: "reader" in ui.window.server.button.text())
    ui.quit()

    ui = launch()
    batch = ui.check(write_csv(tmp_path / "one.csv", [{"title": "Bridge", "text": REPORT}]))
    assert ui.window.server.button.text() == f"{server.url} · reader"
    assert batch.rows[0].probability is not None
    assert not any(ui.window.menus.actions[name].isEnabled() for name in ("label_fake", "retrain"))
    ui.page.detail.row_actions.label_chosen.emit("fake")
    ui.until(ui.window.notice.isVisible)
    assert "analyst" in ui.window.notice.message.text() and batch.rows[0].label is None


def test_sharers_are_priced_then_found_and_their_records_shown(ui, server, tmp_path):
    links = [f"https://shared.example/story-{number}" for number in range(4)]
    with FakeX() as x:
        x.write_settings(server.home)
        for link in links:
            x.share(link, 3)
        ui.drop(
            write_csv(tmp_path / "shared.csv", [{"url": link, "text": RANT} for link in [*links, links[0]]])
        )
        ui.dialog(NewBatchDialog).sharers.click()
        batch = ui.check()
        dialog = ui.dialog(SharersDialog)
        ui.until(lambda: dialog.choices)
        assert not dialog.go.isEnabled()
        dialog.choices["x"].click()
        assert dialog.total.text().startswith("4 links: about $") and not x.requests
        ui.click(dialog.go)
        ui.finish()
    assert [row.sharers for row in batch.rows] == [3] * 5, ui.window.notice.message.text()
    assert ui.page.detail.findChild(Timeline)

    ui.press("Ctrl+A")
    ui.press("F")
    ui.settle()
    accounts = ui.window.accounts
    ui.follow(ui.page.detail, "user1")
    ui.until(lambda: "BEHIND ITS BADGE" in words(accounts.detail))
    assert accounts.isVisible() and words(accounts.detail).split("\n").count("False") == 4

    accounts.import_file(
        write_csv(tmp_path / "people.csv", [{"Name": "A", "Handle": h} for h in ("@USER2", "nobody")])
    )
    ui.until(lambda: len(accounts.results) == 2)
    assert [(a.evidence.fake_stories, a.fake_points) for a in accounts.results] == [(4, 0.4), (0, 0)]
    accounts.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    ui.until(lambda: accounts.table.content.order == [1, 0])
    accounts.export(tmp_path / "accounts.csv")
    ui.until((tmp_path / "accounts.csv").exists)
    assert [row["fake_stories"] for row in read_csv(tmp_path / "accounts.csv")] == ["4", "0"]
    accounts.dispute("x:@user2", "These were corrections.")
    ui.until(lambda: "dispute was sent" in ui.window.statusBar().currentMessage())


def test_a_retraining_is_followed_to_its_end(ui, server):
    ui.menu("retrain")
    dialog = ui.dialog(RetrainDialog)
    ui.click(dialog.go)
    ui.until(lambda: dialog.job and dialog.job.state not in ("queued", "running"))
    job = server.call("GET", f"jobs/{dialog.job.id}").json()
    assert job["result"]["reason"] in dialog.state.text()
    assert dialog.go.isEnabled()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("@ana", "x:@ana"),
        ("ana", "x:@ana"),
        ("12345", "x:12345"),
        ("@12345", "x:@12345"),
        ("@ana.bsky.social", "bluesky:ana.bsky.social"),
        ("did:plc:abc", "bluesky:did:plc:abc"),
        ("@ana@mastodon.example", "mastodon:ana@mastodon.example"),
        ("x:@ana", "x:@ana"),
        ("https://mastodon.example/@ana", "https://mastodon.example/@ana"),
    ],
)
def test_a_bare_handle_gets_its_platform(typed, expected):
    assert reference(typed) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("@ana\nbo\ncy.bsky.social\n", ["x:@ana", "x:@bo", "bluesky:cy.bsky.social"]),
        ("Handles\n@ana\n", ["x:@ana"]),
        ("Author,Posts\nAna Lee (@ana),3\nBo Smith,4\n", ["x:@ana", "x:@Bo Smith"]),
    ],
)
def test_a_list_of_accounts_loses_nobody_and_takes_no_name_for_a_handle(tmp_path, content, expected):
    (path := tmp_path / "people.csv").write_text(content)
    assert read_references(path) == expected
