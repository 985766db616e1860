"""Pictures, chats and shares on the check page, and what it offers once they are checked."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live import LiveServer, wait_for
from tests.server.reading.articles import TEXT, page
from tests.server.reading.site import Site
from tests.server.web.forwarded import drop, held_back, screenshot_of

HOAX = "The Marrowby weir was sold to a bottling company"
FLAGGED = re.compile("Snopes rated false")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forwarded")
    check = {"claim": HOAX, "rating": "False", "publisher": "Snopes", "date": "2026-10-30"}
    (folder / "checks.jsonl").write_text(
        json.dumps(check | {"url": "https://www.snopes.com/fact-check/weir/"})
    )
    with LiveServer(folder / "home") as server:
        server.run("import", "factchecks", folder / "checks.jsonl").check_returncode()
        yield server


@pytest.fixture
def tab(browser_page, server):
    faults = []
    browser_page.on("pageerror", faults.append)
    browser_page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    browser_page.goto(server.url)
    yield browser_page
    assert faults == []


def check(tab, text):
    tab.locator("#article").fill(text)
    tab.get_by_role("button", name="Check", exact=True).click()


def test_a_dropped_picture_shows_its_words_which_can_be_corrected(tab, tmp_path):
    (path := tmp_path / "tip.png").write_bytes(screenshot_of(misread := "Our ferry now runs on Sundays too"))
    drop(tab, path)
    expect(tab.locator(".reading .text")).to_have_text(misread)
    expect(tab.locator(".verdict.neutral .part")).to_have_text("tip.png")
    assert tab.get_by_alt_text("What you sent").evaluate("image => image.naturalWidth") > 0
    tab.get_by_role("button", name="Correct the words").click()
    tab.get_by_label("The words to check").fill(HOAX)
    tab.get_by_role("button", name="Check again").click()
    expect(tab.locator(".verdict.bad h2")).to_have_text(FLAGGED)
    tab.reload()
    expect(tab.locator(".reading .text")).to_have_text(HOAX)


def test_a_pasted_picture_joins_words_that_are_not_checked_yet(tab):
    copy = """bytes => navigator.clipboard.write(
        [new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})})])"""
    tab.evaluate(copy, list(screenshot_of(HOAX)))
    tab.locator("#article").fill("The ferry will stop running in March")
    tab.keyboard.press("Control+V")
    expect(tab.locator(".verdict")).to_have_count(2)
    expect(tab.locator(".verdict h2").first).to_have_text(FLAGGED)
    expect(tab.locator("#result")).to_contain_text("The ferry will stop running in March")


def test_every_part_of_several_files_is_accounted_for(tab, tmp_path):
    said = ["Good morning!", *(f"Pier {number} will close for repairs in May" for number in range(60)), HOAX]
    lines = [f"03/11/2026, 10:{number % 60:02} - Ann: {text}" for number, text in enumerate(said)]
    files = {"chat.txt": "\n".join(lines).encode(), "cut.png": screenshot_of(HOAX)[:90], "empty.pdf": b""}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    tab.set_viewport_size({"width": 340, "height": 700})
    tab.locator("#file").set_input_files([tmp_path / name for name in files])
    expect(tab.locator("#tally")).to_contain_text(
        "63 parts, of which 2 could not be read. Left out 1 greeting"
    )
    rows = tab.locator(".folded-part")
    expect(rows).to_have_count(50)
    tab.get_by_role("button", name="Show more (13 left)").click()
    expect(rows).to_have_count(63)
    expect(rows.filter(has_text="empty.pdf is empty")).to_have_count(1)
    rows.first.click()
    expect(rows.first.get_by_role("link", name=HOAX)).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_slow_check_outlasts_a_reload_and_can_be_cancelled(tab):
    with Site() as site:
        link = site.serve("/slow", page(title="A slow story"))
        with held_back(site, "/slow"):
            check(tab, link)
            tab.wait_for_function("() => history.state?.job")
            tab.reload()
            expect(tab.locator("#bar")).to_be_visible()
        expect(tab.locator(".reading h4")).to_have_text("A slow story")
        assert site.asked.count("/slow") == 1

        link = site.serve("/other", page(title="Another"))
        with held_back(site, "/other"), tab.expect_request("**/jobs/*/cancel"):
            check(tab, link)
            tab.get_by_role("button", name="Cancel").click()
        expect(tab.locator("#bar")).to_be_hidden()


def test_the_page_can_be_installed_and_takes_what_is_shared_with_it(tab, tmp_path):
    found = tab.context.new_cdp_session(tab).send("Page.getAppManifest")
    assert found["errors"] == []
    target = json.loads(found["data"])["share_target"]
    is_active = "async () => (await navigator.serviceWorker.getRegistrations())[0]?.active?.state"
    wait_for(lambda: tab.evaluate(is_active) == "activated")

    # Android posts this form.
    action, fields = f"/static/{target['action']}", target["params"]
    tab.set_content(
        f'<form method="{target["method"]}" enctype="{target["enctype"]}" action="{action}">'
        f'<input name="{fields["text"]}" value="Is it so?">'
        f'<input type="file" name="{fields["files"][0]["name"]}"><button>Share</button></form>'
    )
    (path := tmp_path / "shared.png").write_bytes(screenshot_of(HOAX))
    tab.locator("[type=file]").set_input_files(path)
    tab.get_by_role("button", name="Share").click()
    expect(tab.locator("#files")).to_contain_text("shared.png")
    expect(tab.locator("#article")).to_have_value("Is it so?")
    assert tab.evaluate("caches.keys()") == []
    tab.get_by_role("button", name="Check", exact=True).click()
    expect(tab.locator(".verdict h2").first).to_have_text(FLAGGED)


def test_a_reply_is_copied_and_an_open_question_goes_to_the_desk(tab, server):
    check(tab, HOAX)
    tab.get_by_role("button", name="Copy a reply").click()
    expect(tab.get_by_text("Copied:")).to_be_visible()
    assert "https://www.snopes.com/fact-check/weir/" in tab.evaluate("navigator.clipboard.readText()")
    expect(tab.get_by_role("button", name="Ask a fact-checker")).to_have_count(0)

    check(tab, rumour := "Die Fähre <b>wird</b> im März für immer eingestellt")
    tab.get_by_role("button", name="Ask a fact-checker").click()
    assert server.call("GET", "cases").json()["cases"] == []
    tab.get_by_role("button", name="Send it").click()
    expect(tab.locator("#questions li")).to_contain_text(f"{rumour}Waiting")
    [case] = server.call("GET", "cases").json()["cases"]
    ruling = {"claim": rumour, "rating": "false", "why": "Its licence runs to 2040.", "case": case["id"]}
    server.call("POST", "rulings", json=ruling).raise_for_status()
    tab.reload()
    expect(tab.locator("#questions li")).to_contain_text("Answered")
    tab.locator("#questions a").click()
    expect(tab.locator("main")).to_contain_text("Its licence runs to 2040.")


def test_colour_follows_the_tone_and_nothing_outside_is_asked_before_a_click(tab, server):
    report = {"url": "https://wire.example/a", "site": "wire.example", "title": "Weir is not for sale"}
    checked = {"claim": "La presa se vendió", "date": "2022-05-03", "language": "es", "match": "same_subject"}
    given = {
        "verdict": "no_warning",
        "tone": "neutral",
        "notes": ["Searched 41 outlets."],
        "coverage": [
            report | {"stance": "disputes", "stance_name": "Disputes it", "published": "2026-11-02T23:30Z"}
        ],
        "fact_checks": [checked | {"url": "javascript:alert(1)"}],
        "searches": [{"claim": HOAX, "service": "News search", "url": "https://search.example/?q=weir"}],
    }

    def with_given_result(route):
        job = route.fetch().json()
        while job["state"] == "running":
            job = server.call("GET", f"jobs/{job['id']}").json()
        job["result"]["results"][0] |= given
        route.fulfill(json=job)

    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.route("**/api/v1/parts*", with_given_result)
    check(tab, TEXT)
    expect(tab.locator(".verdict.neutral")).to_contain_text("Searched 41 outlets.")
    assert tab.locator("#result .good").count() == 0
    reports, checks = tab.locator("#result .panel").all()[:2]
    expect(reports).to_contain_text("Disputes itWeir is not for sale2 November 2026")
    expect(reports.get_by_role("link")).to_have_attribute("href", report["url"])
    expect(checks).to_contain_text("3 May 2022 · In Spanish")
    assert checks.get_by_role("link").count() == 0
    expect(tab.get_by_role("link", name="News search")).to_have_attribute("href", given["searches"][0]["url"])
    assert all(url.startswith(server.url) for url in asked)

    given["tone"] = "good"
    check(tab, TEXT)
    expect(tab.locator(".verdict.good")).to_be_visible()
