"""The page at /, in real Chromium against a real server."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from tests.examples import track_records
from tests.live import LiveServer
from tests.server.collectors.fakes import FakeBluesky
from tests.server.reading.articles import PARAGRAPHS, TEXT, TITLE, page
from tests.server.reading.site import Site
from tests.server.web.forwarded import held_back

VERDICTS = ("Likely false", "Written like false news", "Not sure", "No warning signs", "Satire")
ATTACK = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        yield site


@pytest.fixture(scope="module")
def bluesky():
    with FakeBluesky() as bluesky:
        yield bluesky


@pytest.fixture(scope="module")
def server(site, bluesky, tmp_path_factory):
    env = bluesky.keyless_env | {
        "FACTLIGHT_LIN_URL": site.serve(
            "/lin.csv", "domain,pc1\nrumours.example.com,0.05\nexample.org,0.9\n"
        ),
        "FACTLIGHT_CRED1_URL": site.serve(
            "/cred1.csv", "domain,category,credibility_score,sources\nrumours.example.com,fake,0.1,2\n"
        ),
    }
    with LiveServer(tmp_path_factory.mktemp("page") / "home", env) as server:
        yield server


@pytest.fixture
def tab(browser_page, server):
    faults = []
    browser_page.on("pageerror", faults.append)
    browser_page.on(
        "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
    )
    browser_page.set_default_timeout(60_000)
    browser_page.goto(server.url)
    yield browser_page
    assert faults == []


def check(tab, content):
    tab.locator("#article").fill(content)
    tab.get_by_role("button", name="Check", exact=True).click()
    expect(tab.locator("#result")).to_have_attribute("aria-busy", "false")


def assert_verdict_with_reasons(tab):
    assert tab.locator(".verdict h2").inner_text().startswith(VERDICTS)
    expect(tab.locator(".panel", has_text="Why").first).to_contain_text("Wording")
    expect(tab.locator(".reading .text mark").first).to_be_visible()


def test_text_html_a_link_and_a_file_each_get_a_verdict(tab, site, tmp_path):
    for content in (f"{TITLE}\n\n{TEXT}", page(), site.serve("/story", page())):
        check(tab, content)
        assert_verdict_with_reasons(tab)
        expect(tab.locator(".reading h4")).to_have_text(TITLE)
        assert tab.locator(".reading .text p").all_inner_texts() == PARAGRAPHS

    (saved := tmp_path / "saved.html").write_text(page(title="A saved story"), encoding="utf-16")
    tab.locator("#file").set_input_files(saved)
    expect(tab.locator(".reading h4")).to_have_text("A saved story")

    tab.set_viewport_size({"width": 320, "height": 600})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_windows_file_gets_the_result_of_the_command_line(tab, server, tmp_path):
    files = {tmp_path / "ansi.txt": f"{TITLE}\r\n\r\n{TEXT}", tmp_path / "ansi.html": page()}
    for saved, content in files.items():
        saved.write_bytes(content.encode("cp1252"))
    printed = server.run("check", *files, "--format", "jsonl").stdout.splitlines()
    for saved, line in zip(files, printed, strict=True):
        tab.locator("#file").set_input_files(saved)
        expect(tab.locator(".verdict .part")).to_have_text(saved.name)
        expect(tab.locator(".reading .text p")).to_have_text(PARAGRAPHS)
        shown = tab.evaluate("history.state.shown.parts[0].result")
        assert shown | {"text": None} == json.loads(line) | {"text": None}


def test_a_real_saved_article(tab, real_data):
    with gzip.open(real_data / "pages" / "gold.jsonl.gz") as lines:
        row = next(row for row in map(json.loads, lines) if "zyte" in row["file"] and " said " in row["text"])
    check(tab, gzip.decompress((real_data / "pages" / row["file"]).read_bytes()).decode())
    assert_verdict_with_reasons(tab)


def test_what_cannot_be_checked_says_why_and_text_stays_text(tab, site):
    check(tab, " ")
    expect(tab.get_by_role("alert")).to_contain_text("Paste a message")
    tab.locator("#file").set_input_files({"name": "a.docx", "mimeType": "text/plain", "buffer": b"PK"})
    expect(tab.locator(".verdict")).to_contain_text("a.docx is not a kind of file")
    for content, reason in (
        (site.serve("/report", "%PDF-1.7", content_type="application/pdf"), "PDF"),
        (f"{site.url}/gone", "does not exist"),
        ("Three words only", "too little text"),
    ):
        check(tab, content)
        expect(tab.locator(".verdict")).to_contain_text(reason)
        expect(tab.locator(".verdict h2")).to_have_text("Not checked")

    check(tab, "".join(f"{site.url}/{number}\n" for number in range(3)) + "Enjoy your weekend")
    expect(tab.locator(".folded-part")).to_have_count(4)
    expect(tab.locator("#result")).to_contain_text("line 4 is not a link")

    check(tab, f"Look {ATTACK}\n\n{TEXT} {ATTACK}")
    expect(tab.locator(".reading h4")).to_have_text(f"Look {ATTACK}")
    assert tab.locator("#result img").count() == 0

    tab.route("**/api/v1/parts*", lambda route: route.abort())
    check(tab, TEXT)
    expect(tab.get_by_role("alert")).to_contain_text("server is not answering")
    expect(tab.locator("#result")).to_be_hidden()


def test_sharers_are_looked_for_on_request_and_a_verdict_can_be_reported(tab, bluesky):
    link = "https://example.org/bridge"
    check(tab, f"{link}\n{TEXT}")
    bluesky.share(link, 3)
    sharers = tab.locator(".panel", has_text="Who shared it first")
    expect(sharers).to_contain_text("public index")
    tab.get_by_role("button", name="Look for sharers").click()
    expect(sharers.locator("li", has_text="@")).to_have_count(3)

    tab.get_by_role("button", name="Report a wrong verdict").click()
    tab.get_by_label("It is satire").check()
    tab.get_by_label("How do you know?").fill("Marrowby does not exist")
    tab.get_by_label("Store this text").check()
    with tab.expect_response("**/feedback") as sent:
        tab.get_by_role("button", name="Send", exact=True).click()
    assert sent.value.status == 202
    assert sent.value.request.post_data_json == {
        "url": link,
        "title": None,
        "text": TEXT,
        "label": "satire",
        "comment": "Marrowby does not exist",
    }
    expect(tab.locator(".verdict")).to_contain_text("waiting for review")


def test_a_badge_opens_onto_its_stories(tab, server, tmp_path):
    assert server.run("import", "corpus", track_records(tmp_path / "corpus")).returncode == 0

    def with_a_sharer(route):
        article = route.request.post_data_json | {"engagements": [{"account_id": "1"}]}
        route.continue_(post_data=json.dumps(article))

    tab.route("**/api/v1/check*", with_a_sharer)
    tab.locator("#article").fill(TEXT)
    tab.locator("#origin").fill("https://example.org/weir")
    tab.get_by_role("button", name="Check", exact=True).click()
    expect(tab.locator(".pill", has_text="Poor sharing record")).to_be_visible()
    tab.get_by_text("Shared 10 false stories of 10 checked.").click()
    expect(tab.locator("details li")).to_have_count(10)
    tab.get_by_role("button", name="Dispute this badge").click()
    tab.get_by_role("button", name="Send", exact=True).click()
    expect(tab.locator("details")).to_contain_text("waiting for review")


def test_a_fact_check_is_shown_even_when_its_page_is_gone(tab, server, site, tmp_path):
    link = f"{site.url}/hoax"
    row = {"id": "1", "claim": "The bridge is made of cheese", "rating": "False", "publisher": "Checkers"}
    row |= {"url": "https://checkers.example.net/cheese", "appearance_urls": [link]}
    (path := tmp_path / "factchecks.jsonl").write_text(json.dumps(row) + "\n")
    assert server.run("import", "factchecks", path).returncode == 0
    check(tab, link)
    expect(tab.locator(".verdict h2")).to_have_text("Likely false or misleading")
    expect(tab.get_by_role("link", name="The bridge is made of cheese")).to_have_attribute("href", row["url"])


def test_a_download_outlasts_a_reload_and_its_end_wipes_nothing(tab, server, site):
    expect(tab.locator("#missing")).to_contain_text("Sign in")
    tab.goto(server.sign_in_link)
    with held_back(site, "/cred1.csv"):
        tab.locator("[data-step=ratings]").click()
        expect(tab.locator("#ratings progress")).to_have_attribute("value", re.compile("0.[5-9]"))
        tab.reload()
        expect(tab.locator("#ratings progress")).to_have_attribute("value", re.compile("0.[5-9]"))
        tab.locator("#article").press_sequentially("Half a sent")
    expect(tab.locator("#missing")).not_to_contain_text("Site ratings")
    tab.keyboard.type("ence")
    expect(tab.locator("#article")).to_have_value("Half a sentence")
    check(tab, f"https://rumours.example.com/bridge\n{TEXT}")
    expect(tab.locator(".panel", has_text="The site").last).to_contain_text("Rated low")


def test_a_message_shows_each_part_and_back_finds_them_again(tab, site, server):
    link = site.serve("/weir", page())
    check(tab, f"Is this true?\n\nThe weir at Marrowby has been sold {link}")
    parts = tab.locator(".verdict .part")
    expect(parts).to_have_count(2)
    shown = parts.all_inner_texts()
    assert sorted(shown) == [f"The link in it: {TITLE}", "The message's words"]
    tab.goto(f"{server.url}/setup")
    tab.go_back()
    expect(parts).to_have_text(shown)


def test_a_link_typed_for_one_story_does_not_stay_for_the_next(tab):
    tab.locator("#article").fill(TEXT)
    tab.locator("#origin").fill("https://example.org/first")
    tab.get_by_role("button", name="Check", exact=True).click()
    expect(tab.locator("#result")).to_contain_text("example.org")
    check(tab, f"Another story\n\n{TEXT}")
    expect(tab.locator("#result")).not_to_contain_text("example.org")


def test_a_phone_shows_a_marked_sentence_without_scrolling(tab):
    tab.set_viewport_size({"width": 375, "height": 667})
    tab.get_by_role("button", name="Try an example").click()
    expect(tab.locator(".sentences .quote").first).to_be_in_viewport()
    expect(tab.locator("#result")).not_to_contain_text("%")


def test_pasted_text_is_reported_only_with_consent(tab):
    check(tab, TEXT)
    tab.get_by_role("button", name="Report a wrong verdict").click()
    tab.get_by_label("It is satire").check()
    tab.get_by_role("button", name="Send", exact=True).click()
    expect(tab.get_by_text("Tick the box")).to_be_visible()
    tab.get_by_label("Store this text").check()
    with tab.expect_response("**/feedback") as sent:
        tab.get_by_role("button", name="Send", exact=True).click()
    assert (sent.value.status, sent.value.request.post_data_json["text"]) == (202, TEXT)
