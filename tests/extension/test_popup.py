from playwright.sync_api import expect

from tests.extension import records, sites
from tests.extension.sites import FALSE, REAL, article
from tests.server.collectors.fakes import FakeMastodon

UNLABELLED = "https://herald.example/news/2026/11/the-same-story-under-no-label"
CLICK_MENU = "click => chrome.contextMenus.onClicked.dispatch(click)"


def test_the_popup_shows_the_verdict_and_the_first_sharers(browser):
    popup = browser.popup(browser.open(FALSE, article(FALSE)))
    expect(popup.get_by_role("heading", level=1)).to_contain_text("Likely false")
    sharer = popup.locator("summary", has_text="@hoaxer.example.com")
    expect(sharer).to_contain_text("Shared 9 false stories of 9 checked")
    sharer.click()
    expect(popup.get_by_role("link", name=records.MARKUP_TITLE).first).to_be_visible()
    assert popup.locator("img").count() == 0


def test_a_wrong_verdict_can_be_reported(browser, server):
    popup = browser.popup(browser.open(REAL, article(REAL)))
    popup.get_by_text("Report a wrong verdict").click()
    popup.get_by_role("button", name="Send").click()
    expect(popup.get_by_text("Please say what is wrong")).to_be_visible()
    popup.get_by_label("False").check()
    popup.get_by_label("What is wrong?").fill("The library is closing.")
    popup.get_by_role("button", name="Send").click()
    expect(popup.get_by_text("Thank you")).to_be_visible()
    queue = server.call("GET", "review").text
    assert REAL in queue and "The library is closing." in queue


def test_the_popup_looks_for_sharers(browser, server):
    story = "https://herald.example/news/2026/11/a-story-that-people-share"
    popup = browser.popup(browser.open(story, article(REAL)))
    popup.get_by_role("button", name="Look for sharers").click()
    expect(popup.get_by_text("no platform to ask")).to_be_visible()
    with FakeMastodon() as mastodon:
        mastodon.share(story, 2)
        mastodon.write_settings(server.home)
        popup.get_by_role("button", name="Look for sharers").click()
        expect(popup.get_by_text("Too little to go on")).to_have_count(2)
    (server.home / "settings.env").unlink()


def test_the_weightiest_sentences_are_marked_without_changing_the_article(browser):
    page = browser.open(UNLABELLED, article(FALSE).replace(" the ", " <em>the</em>\n "))
    sentences = browser.outcome(page)["result"]["sentences"]
    before = page.locator("article").inner_html()
    popup = browser.popup(page)
    popup.get_by_role("button", name="Mark key sentences").click()
    expect(popup.get_by_text(f"Marked {len(sentences)} in the page")).to_be_visible()
    marked = page.evaluate("[...CSS.highlights.get('factlight')].map(String)")
    assert [text.split() for text in marked] == [s["text"].rstrip(".").split() for s in sentences]
    assert page.locator("article").inner_html() == before


def test_a_page_that_was_passed_over_is_checked_on_request(browser):
    page = browser.open("https://news.corp/2026/11/library-to-open-on-sundays", article(REAL))
    popup = browser.popup(page)
    expect(popup.get_by_text("private network")).to_be_visible()
    popup.get_by_role("button", name="Check this page").click()
    expect(popup.get_by_role("button", name="Recheck")).to_be_visible()
    assert len(browser.sent("check")) == 1


def use_menu(browser, **click):
    with browser.context.expect_page() as opened:
        browser.context.service_workers[-1].evaluate(CLICK_MENU, click)
    return opened.value


def test_the_context_menu_checks_a_selection_but_not_one_in_a_form(browser):
    text = " ".join(sites.STORIES[REAL])
    window = use_menu(browser, menuItemId="selection", selectionText=text, editable=True)
    expect(window.get_by_text("never sends what is typed")).to_be_visible()
    window = use_menu(browser, menuItemId="selection", selectionText=text, editable=False, pageUrl=FALSE)
    expect(window.get_by_role("heading", name="Sentences that weighed most")).to_be_visible()
    assert browser.sent("check") == [{"text": text}]


def test_the_context_menu_checks_a_link(browser, server, news_site):
    link = f"http://127.0.0.1:{news_site.port}/news/a-linked-story"
    news_site.pages["/news/a-linked-story"] = article(FALSE)
    server.call("POST", "labels", json={"url": link, "label": "fake"}).raise_for_status()
    window = use_menu(browser, menuItemId="link", linkUrl=link)
    expect(window.get_by_role("heading", level=1)).to_contain_text("Likely false")
    expect(window.get_by_text(sites.STORIES[FALSE][0]).first).to_be_visible()


def test_the_options_test_the_address_and_the_token(browser, server):
    options = browser.open_own("options")
    expect(options.get_by_label("Address")).to_have_value("http://127.0.0.1:8765")

    def save(expected, **fields):
        for name, value in fields.items():
            options.get_by_label(name).fill(value)
        options.get_by_role("button", name="Save and test").click()
        expect(options.locator("#connection-status")).to_contain_text(expected)

    save("wants a valid token", Token="wrong")
    save("as admin", Token=server.token)
    save("Not saved. Enter an address", Address="ftp://127.0.0.1")
    save("needs https", Address="http://factlight.example")
    expect(options.get_by_label("Token")).to_have_value("")
    expect(options.get_by_label("automatically")).not_to_be_checked()
    assert browser.api("chrome.storage.local.get()")["server"] == "http://127.0.0.1:8765"


def test_a_server_on_another_machine_gets_nothing_until_the_reader_agrees(browser):
    team = "https://factlight.example"
    browser.configure(server=team, automatic={"http://127.0.0.1:8765": True})
    page = browser.open(FALSE, article(FALSE))
    assert "Automatic checks are off" in browser.outcome(page)["reason"]
    assert browser.sent("check") == []
    options = browser.open_own("options")
    expect(options.get_by_label("Address")).to_have_value(team)
    options.get_by_label("automatically").check()
    browser.until(lambda: browser.sent("check"))
    assert all(r.url.startswith(team) for r in browser.requests if "/api/" in r.url)
