"""The window that checks a link, a selection or a pasted message."""

import re

import pytest
from playwright.sync_api import expect

from tests.extension import sites
from tests.extension.records import DEBUNKED
from tests.extension.sites import FALSE, REAL, article
from tests.server.web.forwarded import screenshot_of

CLICK_MENU = "([click, tab]) => chrome.contextMenus.onClicked.dispatch(click, tab)"
REPEATS = "Repeats a claim that Snopes rated false in October 2026"


def use_menu(browser, tab=None, **click):
    browser.api("chrome.runtime.sendMessage({type: 'health'})")  # wakes the worker
    with browser.context.expect_page() as opened:
        browser.context.service_workers[-1].evaluate(CLICK_MENU, [click, {"id": tab}])
    return opened.value


def test_a_selection_keeps_its_lines_and_goes_without_the_pages_address(browser):
    page = browser.open("https://chat.herald.example/1", f"<p>Forwarded many times</p><p>{DEBUNKED}</p>")
    browser.outcome(page)
    page.evaluate("getSelection().selectAllChildren(document.body)")
    window = use_menu(
        browser, page.tab, menuItemId="selection", selectionText=f"Forwarded many times {DEBUNKED}"
    )
    expect(window.get_by_role("heading", level=1)).to_contain_text(REPEATS)
    expect(window.get_by_label("a message")).to_have_value(f"Forwarded many times\n\n{DEBUNKED}")
    assert "chat.herald.example" not in window.locator("main").inner_text()


def test_a_selection_in_a_form_is_not_sent(browser):
    window = use_menu(browser, menuItemId="selection", selectionText=DEBUNKED, editable=True)
    expect(window.get_by_text("never sends what is typed")).to_be_visible()
    assert not [request for request in browser.requests if "/api/v1/parts" in request.url]


@pytest.mark.parametrize("kept", ["in the page", "on another host"])
def test_a_picture_is_read_on_a_right_click(browser, news_site, kept):
    picture = screenshot_of(DEBUNKED)
    address = f"http://127.0.0.1:{news_site.port}/picture.png"
    news_site.pages["/picture.png"] = picture
    page = browser.open("https://chat.herald.example/2", "<img>")
    browser.outcome(page)
    if kept == "in the page":  # as a chat app holds it, at an address that no server can fetch
        show = "bytes => document.images[0].src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]))"
        address = page.evaluate(show, list(picture))
        page.evaluate("document.images[0].decode()")
    window = use_menu(browser, page.tab, menuItemId="picture", srcUrl=address)
    expect(window.get_by_role("heading", level=1)).to_contain_text(REPEATS)
    expect(window.get_by_role("group", name="The words that were read")).to_have_text(DEBUNKED)


def test_a_link_is_fetched_by_the_server(browser, server, news_site):
    link = f"http://127.0.0.1:{news_site.port}/news/a-linked-story"
    news_site.pages["/news/a-linked-story"] = article(FALSE)
    server.call("POST", "labels", json={"url": link, "label": "fake"}).raise_for_status()
    window = use_menu(browser, menuItemId="link", linkUrl=link)
    expect(window.get_by_role("heading", level=1)).to_contain_text("Likely false")
    expect(window.get_by_text(sites.STORIES[FALSE][0]).first).to_be_visible()


def test_each_part_of_a_pasted_message_is_shown_and_its_text_is_reported_only_with_consent(
    browser, server, news_site
):
    popup = browser.open_own("popup")
    expect(popup.get_by_role("heading", level=1)).to_be_visible()
    with browser.context.expect_page() as opened:
        popup.get_by_role("button", name="Check a message").click()
    window = opened.value
    news_site.pages["/library"] = article(REAL)
    site = f"http://127.0.0.1:{news_site.port}"
    window.get_by_label("a message").fill(f"Is this true?\n\n{DEBUNKED} {site}/library {site}/gone")
    window.get_by_role("button", name="Check").click()
    parts = window.get_by_role("article")
    expect(parts).to_have_count(3)
    expect(parts.filter(has_text="Link 1 of 2")).to_contain_text(sites.STORIES[REAL][0])
    expect(parts.filter(has_text="Link 2 of 2")).to_contain_text("Not checked")
    words = parts.first
    expect(words.get_by_role("status").first).to_contain_text(re.compile(f"{REPEATS}.*The message's words"))

    words.get_by_text("Report a wrong verdict").click()
    words.get_by_label("Satire").check()
    words.get_by_role("button", name="Send").click()
    expect(words.get_by_text("Tick the box")).to_be_visible()
    assert browser.sent("feedback") == []
    words.get_by_label("Store this text").check()
    words.get_by_role("button", name="Send").click()
    expect(words.get_by_text("Thank you")).to_be_visible()
    assert DEBUNKED in server.call("GET", "review").text
