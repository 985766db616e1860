from playwright.sync_api import expect

from tests.extension import feeds
from tests.extension.sites import FALSE, article


def test_it_waits_quietly_for_the_server_and_recovers_even_after_its_worker_was_stopped(browser, server):
    def default_title():
        return browser.api("chrome.action.getTitle({})")

    server.stop()
    try:
        timeline = browser.open(feeds.X, feeds.feed(feeds.x_post("hoaxer")))
        page = browser.open(FALSE, article(FALSE))
        browser.until(lambda: "not answering" in browser.title(page) and "not answering" in default_title())
        popup = browser.popup(page)
        expect(popup.get_by_text("factlight setup")).to_be_visible()
        popup.close()
        assert page.locator("factlight-ui").count() == timeline.locator("factlight-ui").count() == 0
        browser.stop_worker()
    finally:
        server.start()

    expect(page.get_by_role("alert")).to_contain_text("Likely false")
    expect(timeline.get_by_role("button", name="@hoaxer")).to_be_visible()
    browser.until(lambda: "Likely false" in browser.title(page) and default_title() == "Factlight")

    browser.stop_worker()
    expect(browser.popup(page).get_by_role("heading", level=1)).to_contain_text("Likely false")
