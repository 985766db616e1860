import re
from html import unescape
from pathlib import Path
from urllib.request import url2pathname

import requests
from playwright.sync_api import expect

from tests.extension.sites import REAL, article

BADGE = "chrome.action.getBadgeText({})"


def test_the_extension_greets_the_server_and_says_what_is_missing(browser, server):
    expect(browser.welcome.get_by_text("Your server is running")).to_be_visible()
    steps = {step["name"]: step for step in server.call("GET", "setup").json()["steps"]}
    assert steps["extension"]["done"]
    assert browser.api("chrome.alarms.get('greeting')")["periodInMinutes"] == 60
    popup = browser.popup(browser.open(REAL, article(REAL)))
    for page in (browser.welcome, popup):
        expect(page.locator(".step p")).to_have_text([s["missing"] for s in steps.values() if s["missing"]])


def test_chromium_finds_no_error_in_the_folder(browser):
    page = browser.context.new_page()
    page.goto("chrome://extensions")
    page.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    found = page.evaluate(
        "id => chrome.developerPrivate.getExtensionInfo(id)", browser.api("chrome.runtime.id")
    )
    assert (found["name"], found["manifestErrors"], found["installWarnings"]) == ("Factlight", [], [])


def test_one_click_opens_the_setup_page_signed_in_as_the_owner(browser, server):
    browser.open_own("popup").get_by_role("button", name="Set up: Site ratings").click()
    noted = server.home / "opened"
    address = browser.until(lambda: noted.exists() and noted.read_text().strip())
    launcher = Path(url2pathname(address.removeprefix("file://"))).read_text()
    page = requests.Session().get(unescape(re.search('href="(.*?)"', launcher)[1]))
    assert page.url.endswith("/setup#ratings")
    assert 'data-step="ratings"' in page.text


def test_the_setup_page_opens_here_when_the_server_cannot_open_it(browser):
    refusal = {"error": {"message": "Factlight cannot open a browser here."}}
    browser.context.route("**/sign-in/owner*", lambda route: route.fulfill(status=422, json=refusal))
    popup = browser.open_own("popup")
    with browser.context.expect_page() as opened:
        popup.get_by_role("button", name="Set up: Site ratings").click()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("Set up Factlight")


def test_an_extension_that_is_older_than_its_server_says_how_to_update(browser):
    browser.context.route("**/setup/extension", lambda route: route.continue_(post_data={"version": "0.0.9"}))
    for name in ("popup", "welcome"):
        expect(browser.open_own(name).get_by_text("this extension is 0.0.9")).to_be_visible()
    assert browser.api(BADGE) == "!"
    browser.context.unroute_all()
    browser.open_own("popup")
    browser.until(lambda: browser.api(BADGE) == "")
