"""A desk's morning in the window as it is shipped, on a server that starts empty."""

import json

import pytest
from openpyxl import Workbook

from desktop.dialogs.login import LoginDialog
from desktop.dialogs.setup import SetupDialog
from desktop.dialogs.sharers import SharersDialog
from tests.desktop.conftest import running
from tests.desktop.driver import words
from tests.desktop.samples import REPORT, read_csv
from tests.live import LiveServer
from tests.ml.text.articles import RANT
from tests.server.collectors.fakes import FakeX
from tests.server.watch.scene import LOW_RATED, RATINGS, Scene

CRED = "domain,category,credibility_score\nother.example,fake,0.05\n"
HOAX = [f"https://{site}/water" for site in LOW_RATED]
OTHER_HOAX = [f"https://{LOW_RATED[0]}/cure", f"https://{LOW_RATED[1]}/cure"]
CURE = (
    "Doctors are furious! One miracle fruit melts every tumour overnight, and greedy drug companies have "
    "buried this unbelievable cure for decades. A brave farmer proved it, and now corrupt bureaucrats want "
    "him silenced forever. Throw away your poisonous pills today, you will never need a hospital again! "
    "The lying mainstream media refuse to report this shocking scandal, because their evil masters "
    "make a fortune from your suffering. Wake up, sheep! These crooks have been laughing at you for years, "
    "and they are absolutely terrified that the truth will destroy their disgusting empire of greed. "
    "Tell every patriot you know right now, before the traitors ban this fruit and wipe this page!"
)
SHEET = [
    ("https://harbour.example/bridge", "Council votes to repair bridge", REPORT, "90,000"),
    *((link, *RANT, "40") for link in HOAX),
    *((link, "Miracle fruit cures everything", CURE, "1.2K") for link in OTHER_HOAX),
    ("", "", RANT[1], "n/a"),
    ("htp:/typo", "", "", ""),
]


@pytest.fixture(scope="module")
def scene():
    with Scene() as scene:
        yield scene


@pytest.fixture(scope="module")
def desk_server(scene, tmp_path_factory):
    mirrors = {
        "FACTLIGHT_LIN_URL": scene.site.serve("/lin.csv", RATINGS, content_type="text/csv"),
        "FACTLIGHT_CRED1_URL": scene.site.serve("/cred1.csv", CRED, content_type="text/csv"),
        "FACTLIGHT_IFFY_URL": scene.site.serve("/iffy", status=404),
        "FACTLIGHT_CLAIMREVIEW_URL": scene.site.serve("/feed", status=404),
        "HF_HUB_OFFLINE": "1",
    }
    with LiveServer(tmp_path_factory.mktemp("desk") / "home", scene.env | mirrors) as live:
        yield live


@pytest.fixture
def ui(launch, desk_server, tmp_path):
    return launch(running(desk_server, tmp_path / "home"), as_shipped=True)


def set_up(ui):
    ui.until(ui.window.setup.isVisible)
    assert "No site ratings" in ui.window.setup.message.text()
    ui.click(ui.window.setup.fix)
    dialog = ui.dialog(SetupDialog)
    ui.until(lambda: dialog.steps)
    ratings = dialog.steps["ratings"]
    ui.click(ratings.go)
    ui.until(lambda: ratings.state.text() or ratings.go.isEnabled())
    assert ratings.state.text() == "Done", ratings.outcome.text()
    dialog.accept()
    ui.until(lambda: "No site ratings" not in ui.window.setup.message.text())


def find_sharers(ui, server):
    with FakeX() as x:
        x.write_settings(server.home)
        for link in (*HOAX, *OTHER_HOAX):
            x.share(link, 3 if link in HOAX else 1)
        ui.menu("find_shown")
        dialog = ui.dialog(SharersDialog)
        ui.until(lambda: dialog.choices)
        for name, choice in dialog.choices.items():
            choice.setChecked(name == "x")
        ui.click(dialog.go)
        ui.finish()


def test_a_morning(ui, desk_server, tmp_path):
    set_up(ui)
    book = Workbook()
    for row in (["Weekend tips"], [], ["Link", "Headline", "Text", "Shares"], *SHEET):
        book.active.append(row)
    book.save(sheet := tmp_path / "weekend.xlsx")
    batch, page, accounts = ui.check(sheet), ui.page, ui.window.accounts
    assert [(line.size, line.reach) for line in ui.shown[:2]] == [(2, 2400), (4, 120)]
    assert "words alone" in page.run_bar.remarks.text()

    find_sharers(ui, desk_server)
    shown = [sharer for entry in batch.entries(range(8)) for sharer in entry.result.sharers]
    assert len({(sharer.account, sharer.badge, sharer.summary) for sharer in shown}) == 3 < len(shown)

    # The largest false group, and its spreaders.
    ui.pick(page.summary.verdicts, "likely_false")
    ui.sort_by("size")
    page.table.go_to(0)
    ui.settle()
    assert "ONE STORY IN 4 ROWS" in words(page.detail) and LOW_RATED[2] in words(page.detail)
    ui.follow(page.detail, "See all of its sharers")
    ui.until(lambda: accounts.isVisible() and accounts.results)
    assert [account.flagged_here for account in accounts.results] == [2, 1, 1]
    repeater = accounts.results[0].account
    ui.menu("stories")
    ui.press("Esc")
    page.pictures.setCurrentIndex(1)
    ui.settle()
    ui.pick(page.summary.network, accounts.results[1].account)
    assert page.table.listing.shown_rows() == [1, 2, 3] and len(page.summary.spread.bars) >= 3
    ui.pick(page.summary.network, repeater)
    assert sorted(page.table.listing.shown_rows()) == [1, 2, 3, 4, 5]

    # One label, a star and a note.
    ui.press("F")
    assert "in other words" in ui.answer("Label them all")
    ui.press("L")
    ui.press("N")
    ui.qtbot.keyClicks(page.detail.row_actions.note, "Rang the waterworks: false <sic>")
    ui.press("Esc")
    ui.press("Esc")
    ui.settle()
    assert [row.number for row in batch.rows if row.label or row.shortlisted] == [1, 2, 3, 6]
    assert {(batch.rows[number].label, batch.rows[number].ground) for number in (1, 2, 3, 6)} == {
        ("fake", "ruling")
    }

    report = ui.export(tmp_path / "report.html").read_text(encoding="utf-8")
    summary, shortlist, others = report.split("<h2>")[1:4]
    assert "8 rows, which make 4 stories" in summary
    assert all(part in shortlist for part in ("waterworks: false &lt;sic&gt;", "label:</b> False", *HOAX))
    assert OTHER_HOAX[0] in others and "user1" not in report

    selected = read_csv(ui.export(tmp_path / "selected.csv", "selected"))
    assert [(row["row"], row["shortlisted"]) for row in selected] == [(n, "yes") for n in "2347"]
    printed = desk_server.run("check", sheet, "--groups", "--format", "jsonl").stdout.splitlines()
    assert [row["group"] or None for row in read_csv(ui.export(tmp_path / "all.csv"))] == [
        json.loads(line)["group"] for line in printed
    ]


def test_watch_is_turned_on_and_its_stories_are_sent_to_a_batch(launch, desk_server, scene, tmp_path):
    ui = launch(running(desk_server, tmp_path / "home"))
    ui.menu("watch")
    watch = ui.window.watch
    ui.click(watch.switch)
    assert not desk_server.call("GET", "watch/status").json()["on"]
    assert watch.found.status.statement[0] in ui.answer("Turn Watch on")
    ui.until(lambda: desk_server.call("GET", "watch/status").json()["connection"] == "connected")
    links = [scene.hoax(), scene.article("/bridge")]
    for link in links:
        scene.spread(link, [1, 2, 3, 4])
    ui.until(lambda: len(desk_server.call("GET", "watch").json()["stories"]) == 2)
    watch.refresh()
    ui.until(lambda: len(watch.found.stories) == 2)
    assert "SPREAD OVER TIME" in words(watch.detail)

    ui.click(watch.start)
    ui.finish()
    ui.menu("watch")
    watch.table.selectAll()
    ui.click(watch.add)
    ui.finish()
    assert sorted((row.url, row.reach, row.sharers) for row in ui.shown) == [
        (link, 4, 4) for link in sorted(links)
    ]
    ui.click(watch.dismiss)
    ui.until(lambda: not watch.found.stories)
    ui.click(watch.switch)
    ui.until(lambda: not watch.found.status.on)


def test_a_platform_is_connected_and_disconnected(ui, desk_server):
    ui.menu("setup")
    setup = ui.dialog(SetupDialog)
    ui.until(lambda: setup.logins)
    setup.logins["mastodon"].click()
    login = ui.dialog(LoginDialog)
    login.fields["mastodon_url"].setText("http://127.0.0.1:9")
    login.fields["mastodon_token"].setText("made-up-token")
    ui.click(login.go)
    ui.until(lambda: "Connected" in setup.logins["mastodon"].text())
    setup.logins["mastodon"].click()
    login = ui.dialog(LoginDialog)
    assert [field.text() for field in login.fields.values()] == ["http://127.0.0.1:9", ""]
    ui.click(login.remove)
    ui.until(lambda: "Connected" not in setup.logins["mastodon"].text())
    assert "made-up-token" not in (desk_server.home / "settings.env").read_text()
