import pytest
from playwright.sync_api import expect

from tests.server.desk.examples import MARKUP, OTHER, RULING, RUMOUR


@pytest.fixture
def page(live_server, browser_page):
    faults = []
    browser_page.on("pageerror", lambda error: faults.append(error))
    browser_page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    browser_page.on("dialog", lambda dialog: dialog.accept())
    browser_page.goto(live_server.sign_in_link)
    yield browser_page
    assert faults == []


def test_working_through_the_queue_by_keyboard_beside_a_colleague(live_server, page):
    ticket = live_server.call("POST", "tips", json={"text": RUMOUR, "comment": MARKUP}).json()
    for text in (RUMOUR, RUMOUR, OTHER, OTHER, MARKUP):
        live_server.call("POST", "tips", json={"text": text})
    page.goto(f"{live_server.url}/desk")
    title, keys = page.locator(".case h2"), page.keyboard
    expect(title).to_have_text(RUMOUR)
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    keys.press("j")
    expect(title).to_have_text(OTHER)
    keys.press("e")
    expect(title).to_have_text(MARKUP)
    assert page.locator("main img").count() == 0
    keys.press("z")
    expect(title).to_have_text(OTHER)
    expect(page.locator("#rows > *")).to_have_count(3)

    keys.press("k")
    expect(title).to_have_text(RUMOUR)
    keys.press("a")
    expect(page.get_by_label("Assignee")).to_have_value("owner")
    keys.press("n")
    keys.type("Ring the board")
    live_server.call("POST", "cases/1/notes", json={"text": "The mine closed in 1950"})
    expect(page.locator(".note")).to_contain_text("1950")
    keys.type(" today")
    keys.press("Control+Enter")
    expect(page.locator(".note").last).to_contain_text("Ring the board today")

    keys.press("Escape")
    keys.press("r")
    keys.press("Tab")
    keys.press("Space")
    keys.press("Tab")
    keys.type(MARKUP)
    page.reload()
    expect(page.get_by_label("Why")).to_have_value(MARKUP)
    page.get_by_role("checkbox").check()
    keys.press("Control+Enter")
    expect(page.locator("#toast")).to_have_text("Ruled. 3 people get the answer.")
    expect(page.locator(".story")).to_contain_text("Labelled false")
    expect(page.locator("#rows > *")).to_have_count(2)

    page.get_by_role("button", name="Correct").click()
    page.get_by_label("Why").first.fill("Mine")
    live_server.call("PUT", "rulings/1", json=RULING | {"why": f"Theirs {MARKUP}", "version": 1})
    expect(page.locator(".version").first).to_contain_text("Theirs")
    expect(page.get_by_label("Why").first).to_have_value("Mine")
    page.goto(live_server.url + ticket["path"])
    expect(page.get_by_text(f"Theirs {MARKUP}")).to_be_visible()
    assert page.locator("main img").count() == 0


def test_on_a_phone_a_report_is_merged_split_and_made_a_ruling(live_server, page):
    live_server.call("POST", "feedback", json={"text": OTHER, "label": "fake"})
    live_server.call("POST", "cases", json={"rows": [{"url": f"https://blog.example/{'long-' * 60}"}]})
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/desk")

    def press(name):
        page.get_by_role("button", name=name).last.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name

    page.get_by_role("link", name="blog.example").click()
    press("Merge…")
    press(OTHER)
    expect(page.locator(".story")).to_have_count(2)
    press("Split off")
    expect(page.locator(".story")).to_have_count(1)
    press("Label false")
    expect(page.get_by_label("Why")).to_be_focused()
    page.get_by_label("Why").fill("No such law is planned.")
    page.get_by_label("Claim").fill(OTHER)
    press("Save the ruling")
    expect(page.locator(".version")).to_contain_text(f"False {OTHER}")
    press("Withdraw")
    expect(page.get_by_role("button", name="Save the ruling")).to_be_visible()
    page.get_by_role("link", name="Back to the list").click()
    expect(page.locator("#rows > *")).to_have_count(2)
    live_server.stop()
    expect(page.locator("#trouble")).to_contain_text("not answering")
