import re

import pytest
from playwright.sync_api import expect

from tests.extension import sites
from tests.extension.sites import FALSE, REAL, SATIRE, article

STRICT = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
GO = """([url, html, delay]) => {
  history.pushState(null, "", url);
  setTimeout(() => (document.querySelector("main").innerHTML = html), delay);
}"""


def banner(page):
    return page.get_by_role("region", name="Factlight warning")


def test_a_false_story_gets_a_banner_with_no_settings_and_under_a_strict_page_policy(browser):
    page = browser.open(FALSE, article(FALSE), STRICT)
    expect(banner(page)).to_contain_text("Likely false")
    expect(banner(page)).to_have_css("border-left-width", "5px")
    assert banner(page).bounding_box()["height"] < 50
    assert "Likely false" in browser.title(page)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(banner(page).get_by_text("An analyst")).to_be_visible()
    page.keyboard.press("Escape")
    expect(banner(page)).to_have_count(0)


def test_the_banner_moves_nothing_and_can_be_switched_off_for_the_site(browser):
    page = browser.open(
        SATIRE, article(SATIRE, head="<style>factlight-ui { display: none !important }</style>")
    )
    expect(banner(page)).to_be_visible()
    with_banner = page.locator("h1").bounding_box()
    banner(page).get_by_role("button", name="No banners").dispatch_event(
        "click"
    )  # as the page's script would
    expect(banner(page)).to_contain_text("Satire")
    assert browser.api("chrome.storage.local.get()") == {}

    banner(page).get_by_role("button", name="No banners").click()
    expect(banner(page)).to_have_count(0)
    assert page.locator("h1").bounding_box() == with_banner

    other = browser.open(FALSE, article(FALSE))
    browser.until(lambda: "Likely false" in browser.title(other))
    assert banner(other).count() == 0
    browser.popup(other).get_by_label("Banners on herald.example").check()
    expect(banner(other)).to_be_visible()


def test_late_replies_reach_neither_another_tab_nor_the_next_story(browser):
    held = []
    browser.context.route(
        "**/check", lambda route: held.append(route) if len(held) < 2 else route.continue_()
    )
    slow = browser.open(FALSE, article(FALSE))
    moved_on = browser.open(SATIRE, article(SATIRE))
    browser.until(lambda: len(held) == 2)
    moved_on.evaluate(GO, [REAL, sites.story(REAL), 0])
    browser.until(lambda: "No warning signs" in browser.title(moved_on))

    for route in sorted(held, key=lambda route: FALSE in route.request.post_data):
        route.continue_()
        route.request.response().finished()
    browser.until(lambda: "Likely false" in browser.title(slow))
    assert "No warning signs" in browser.title(moved_on)
    assert banner(moved_on).count() == 0


def test_it_follows_a_single_page_site_and_sends_each_story_under_its_own_address(browser):
    stale = f'<meta property="og:title" content="{sites.STORIES[FALSE][0]}">'
    page = browser.open(FALSE, article(FALSE, head=stale))
    expect(banner(page)).to_be_visible()
    page.evaluate("history.replaceState(null, '', '?utm_source=feed#comments')")
    page.evaluate(GO, [REAL, sites.story(REAL), 600])
    expect(banner(page)).to_have_count(0)
    browser.until(lambda: "No warning signs" in browser.title(page))
    assert browser.state(page)["result"]["title"] == sites.STORIES[REAL][0]
    assert [(sent["url"], "reservoir" in sent["html"]) for sent in browser.sent("check")] == [
        (FALSE, True),
        (REAL, False),
    ]

    page.evaluate(GO, ["/", "<p>Front page</p>", 0])
    browser.until(lambda: browser.title(page) == "Factlight")


def test_a_verdict_does_not_outstay_its_story_when_only_the_query_changes(browser):
    swap = """([query, html]) => {
      document.querySelector("main").innerHTML = html;
      history.replaceState(null, "", query);
    }"""
    stale = f'<meta property="og:title" content="{sites.STORIES[FALSE][0]}">'
    page = browser.open(FALSE, article(FALSE, head=stale))
    expect(banner(page)).to_be_visible()
    page.evaluate(swap, ["?view=list", "<p>All our stories</p>"])
    expect(banner(page)).to_have_count(0)
    browser.until(lambda: browser.title(page) == "Factlight")
    page.evaluate(swap, ["?story=2", sites.story(REAL)])
    browser.until(lambda: browser.sent("check")[-1]["url"].endswith("?story=2"))
    assert "reservoir" not in browser.sent("check")[-1]["html"]


def test_scrolling_on_into_the_next_story_sends_that_story_alone(browser):
    page = browser.open(FALSE, article(FALSE, head="<style>article { min-height: 150vh }</style>"))
    expect(banner(page)).to_be_visible()
    scroll_on = """([url, html]) => {
      document.querySelector("main").insertAdjacentHTML("beforeend", html);
      document.querySelector("main").lastChild.scrollIntoView();
      history.replaceState(null, "", url);
    }"""
    page.evaluate(scroll_on, [REAL, sites.story(REAL)])
    browser.until(lambda: "No warning signs" in browser.title(page))
    assert "reservoir" not in browser.sent("check")[-1]["html"]


def test_a_private_view_is_not_sent_under_the_next_address(browser):
    page = browser.open("https://herald.example/inbox/1", article(SATIRE))
    browser.outcome(page)
    page.evaluate("url => history.pushState(null, '', url)", FALSE)
    browser.until(lambda: "still showing" in browser.state(page).get("reason", ""))
    assert browser.sent("check") == []
    page.evaluate("html => (document.querySelector('main').innerHTML = html)", sites.story(FALSE))
    expect(banner(page)).to_be_visible()


def test_an_article_that_arrives_late_and_inside_a_shadow_root_is_read(browser):
    page = browser.open(FALSE, sites.page("", '<meta property="og:type" content="article">'))
    assert browser.outcome(page)["phase"] == "skipped"
    fill = """html => {
      const reader = document.querySelector("main").appendChild(document.createElement("div"));
      reader.attachShadow({mode: "open"}).innerHTML = html;
    }"""
    page.evaluate(fill, sites.story(FALSE))
    expect(banner(page)).to_be_visible()
    assert "painted sheet" in browser.sent("check")[0]["html"]


def test_form_contents_hidden_text_and_tokens_are_never_sent(browser):
    private = """<form><input value=SECRET><input type=hidden value=SECRET><textarea>SECRET</textarea>
      <select><option>SECRET</select><p>Visible label</p></form><div contenteditable>SECRET</div>
      <p hidden>SECRET</p><a href="/logout?key=SECRET" data-user=SECRET>Leave</a><script>"SECRET"</script>
      <a href="/join#key=SECRET">Join</a>"""
    page = browser.open(REAL, article(REAL, private, '<meta name="csrf-token" content="SECRET">'))
    assert browser.outcome(page)["result"]["verdict"] == "no_warning"
    [sent] = browser.sent("check")
    assert "Visible label" in sent["html"]
    assert "SECRET" not in str(sent)


HIDING = [
    "visibility: hidden",
    "opacity: 0",
    "font-size: 0",
    "color: transparent",
    "color: #fdfcf9",
    "position: absolute; left: -9999px",
    "position: absolute; top: -9999px",
    "text-indent: -9999px",
    "height: 0; overflow: hidden",
    "position: absolute; clip: rect(0 0 0 0)",
    "clip-path: inset(50%)",
    "transform: scale(0)",
    "content-visibility: hidden",
]
SHOWING = [
    "opacity: 0; transition: opacity 1s",
    "max-height: 10px; overflow: hidden",
    "color: #fdfcf9; background: #123",
    "color: transparent; background: linear-gradient(red, blue) text",
    "display: contents",
]


def test_only_what_the_reader_can_see_is_sent_however_the_rest_is_hidden(browser):
    styles = [*HIDING, *SHOWING]
    rules = "".join(f".s{number} {{ {style} }}" for number, style in enumerate(styles))
    lines = "".join(
        f"<p class=s{n}>A sentence of some length, in the style [{s}]</p>" for n, s in enumerate(styles)
    )
    schema = '{"@type": "NewsArticle", "articleBody": "A \\"SECRET\\" story"}'
    head = f'<style>{rules} body {{ opacity: 0 }}</style><script type="application/ld+json">{schema}</script>'
    browser.outcome(browser.open(REAL, article(REAL, lines, head)))
    html = browser.sent("check")[0]["html"]
    assert re.findall(r"in the style \[(.*?)\]", html) == SHOWING
    assert "NewsArticle" in html and "SECRET" not in html


def test_comments_and_the_next_story_are_not_read_as_the_article(browser, server):
    headline, *rant = sites.STORIES[FALSE]
    said = "".join(f"<p>{paragraph}</p>" for paragraph in rant)
    below = (
        "<ol class=comment-list><li>SECRET</ol>"
        f"<section><h2>What readers say</h2>{said}</section><article><h2>{headline}</h2>{said}</article>"
    )
    browser.outcome(browser.open(REAL, article(REAL, below)))
    [sent] = browser.sent("check")
    assert "SECRET" not in sent["html"]
    read = server.call("POST", "check?text=true", json=sent).json()["text"]
    assert "three part-time staff" in read and "insider" not in read


@pytest.mark.parametrize(
    ("url", "html", "reason"),
    [
        ("https://mail.herald.example/u/0/message", article(REAL), "mail"),
        ("https://news.corp/2026/reorganisation", article(REAL), "private network"),
        ("https://herald.example/account/letters", article(REAL), "personal"),
        ("https://social.example/@a/1", article(REAL, "<div id=mastodon></div>"), "not look like"),
        ("https://herald.example/", article(REAL), "not look like an article"),
        (
            "https://bank.example/letter/1",
            sites.page(re.sub("</?article>", "", sites.story(REAL))),
            "not look like",
        ),
    ],
    ids=["mail", "intranet", "account", "mastodon", "home", "letter"],
)
def test_private_pages_and_non_articles_are_not_sent(browser, url, html, reason):
    assert reason in browser.outcome(browser.open(url, html))["reason"]
    assert browser.sent("check") == []


def test_addresses_are_told_apart(browser):
    private = [
        "http://wiki/x",
        "http://10.1.2.3/x",
        "http://[fd00::1]/x",
        "http://localhost:3000/x",
        "http://nas.local./x",
        "https://docs.google.com/document/d/1",
        "https://acme.sharepoint.com/x",
        "https://outlook.office.com/mail",
        "https://news.corp.acme.com/x",
        "https://acme.atlassian.net/wiki/x",
        "https://mail.proton.me/u/0",
        "https://clinic.example/#/inbox/12",
        "https://clinic.example/app#!/messages?id=12",
        "https://bank.example/en-gb/my-account/letters",
    ]
    public = [
        "https://www.dailymail.co.uk/news/a",
        "https://www.outlookindia.com/a",
        "https://www.local.com/a",
        "https://www.xbox.com/news/a",
        "https://www.drive.com.au/news/a",
        "https://bbc.co.uk/news/mail-strike",
        "https://herald.example/en/news/a#chat",
        "https://herald.example/#/news/a",
    ]
    ask = """async urls => {
      const { whyPrivate } = await import("/common/addresses.js");
      return urls.filter(url => whyPrivate(new URL(url)));
    }"""
    assert browser.api(ask, private + public) == private
