import re

from playwright.sync_api import expect

from tests.extension import records
from tests.extension.sites import FALSE, REAL, article
from tests.server.collectors.fakes import FakeX

UNLABELLED = "https://herald.example/news/2026/11/the-same-story-under-no-label"


def test_the_popup_shows_the_verdict_and_the_stored_sharers_without_asking_anyone(browser, bluesky):
    asked = len(bluesky.requests)
    popup = browser.popup(browser.open(FALSE, article(FALSE)))
    expect(popup.get_by_role("heading", level=1)).to_contain_text("Likely false")
    sharer = popup.locator(".sharer", has_text="@hoaxer.example.com").locator("summary")
    expect(sharer).to_contain_text("Shared 9 false stories of 9 checked")
    sharer.click()
    expect(popup.get_by_role("link", name=records.MARKUP_TITLE).first).to_be_visible()
    assert popup.locator("img").count() == 0
    assert (browser.sent("collect"), len(bluesky.requests)) == ([], asked)


def test_a_result_is_shown_in_its_own_words_with_what_can_be_quoted_first(browser, server):
    result = server.call("POST", "check", json={"url": FALSE, "html": article(FALSE)}).json()
    first, second, *_ = result["sharers"]
    first |= {"acts_with": [second["account"]], "badge_name": "Its badge"}
    check = {"claim": "Its claim", "match": "repeats_claim", "match_name": "Its match"}
    result |= {
        "headline": "Its headline",
        "strength": "Its strength",
        "advice": "Its advice",
        "fact_checks": [
            check,
            check | {"claim": "Another", "match": "related", "match_name": "Its relative"},
        ],
        "sentences": [{"text": "Its sentence", "weight": 1, "technique_name": "Its technique"}],
        "claims": ["Its claim to check"],
        "signals": [{"title": "Its signal", "effect": "Its effect", "contribution": 1, "sentence": "Why."}],
        "source": result["source"] | {"grade": "mixed", "grade_name": "Its grade"},
    }
    browser.context.route("**/check", lambda route: route.fulfill(json=result))
    popup = browser.popup(browser.open(FALSE, article(FALSE)))
    expect(popup.get_by_text(f"Acts together with @{second['handle']}")).to_be_visible()
    shown = popup.locator("main").inner_text()
    assert re.findall(r"Its (claim to check|\w+)", shown) == [
        *("headline", "strength", "advice", "claim", "match", "technique", "sentence", "claim to check"),
        *("signal", "effect", "grade", "relative", "badge"),
    ]
    assert "%" not in shown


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


def test_looking_for_sharers_needs_no_login_and_says_who_learns_the_link(browser, bluesky):
    story = "https://herald.example/news/2026/11/a-story-that-people-share"
    bluesky.share(story, 2)
    popup = browser.popup(browser.open(story, article(REAL)))
    expect(popup.get_by_text("The link is sent to a public index")).to_be_visible()
    popup.get_by_role("button", name="Look for sharers").click()
    expect(popup.locator(".pill", has_text="Too little to go on")).to_have_count(2)
    expect(popup.get_by_role("button", name="Look again")).to_be_visible()


def test_a_paid_search_is_offered_only_to_whoever_may_start_it(browser, server):
    page = browser.open(REAL, article(REAL))
    try:
        with FakeX() as x:
            x.write_settings(server.home)
            popup = browser.popup(page)
            expect(popup.get_by_role("button", name="Look for sharers")).to_be_visible()
            assert "$" not in popup.locator("main").inner_text()
            browser.configure(token=server.token)
            expect(browser.popup(page).get_by_role("button", name="Ask X (about $")).to_be_visible()
    finally:
        (server.home / "settings.env").unlink()


def test_the_weightiest_sentences_are_marked_without_changing_the_article(browser):
    page = browser.open(UNLABELLED, article(FALSE).replace(" the ", " <em>the</em>\n "))
    sentences = browser.outcome(page)["result"]["sentences"]
    before = page.locator("article").inner_html()
    popup = browser.popup(page)
    popup.get_by_role("button", name="Mark them in the page").click()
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
    assert popup.get_by_text("Who shared it first").count() == 0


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
    assert all(r.url.startswith(team) for r in browser.requests if r.url.endswith("/check"))
