import pytest
from playwright.sync_api import expect

from tests.examples import beat, post, write_corpus

MARKUP = "<img src=x onerror=document.title='run'>"


@pytest.fixture
def page(live_server, browser_page):
    faults = []
    browser_page.on("pageerror", lambda error: faults.append(error))
    browser_page.on(
        "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
    )
    browser_page.on("dialog", lambda dialog: dialog.accept())
    browser_page.goto(f"{live_server.url}/admin")
    assert browser_page.url.endswith("/sign-in")
    browser_page.goto(live_server.sign_in_link)
    browser_page.get_by_role("link", name="Admin").click()
    yield browser_page
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def open_tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_url(f"**/admin/{name.lower()}")


def test_retraining_with_live_progress_then_rolling_back(live_server, page, tmp_path):
    live_server.run("import", "corpus", beat(tmp_path / "beat"))
    press(page, "Retrain")
    expect(page.locator(".log")).to_contain_text("Reading the labelled stories")
    assert live_server.call("POST", "check", json={"title": "Checks go on meanwhile"}).ok
    expect(page.locator(".plot rect")).to_have_count(3)
    assert live_server.call("GET", "health").json()["model"] != "shipped"
    press(page, "Roll back")
    expect(page.locator("tr", has_text="shipped")).to_contain_text("active")


def test_an_admins_other_chores_and_text_stays_text(live_server, page, tmp_path):
    articles = [{"id": 1, "url": "https://news.test/unsure", "title": MARKUP}]
    corpus = write_corpus(
        tmp_path / "c", articles, [post("1", 0, article_id=1)], [{"id": 1, "handle": MARKUP}]
    )
    live_server.run("import", "corpus", corpus)
    live_server.call("POST", "feedback", json={"account": "x:1", "comment": MARKUP})
    live_server.call("POST", "labels", json={"url": "news.test/a", "label": "fake"})

    open_tab(page, "Review")
    expect(page.get_by_text(MARKUP)).to_have_count(3)
    press(page, "Reject")
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
    press(page, "Real")
    expect(page.get_by_text("None yet.")).to_be_visible()

    open_tab(page, "Imports")
    (tmp_path / "week.csv").write_text(f"url,label\nnews.test/b,False\nnews.test/c,{MARKUP}\n")
    page.get_by_label("Spreadsheet").set_input_files(tmp_path / "week.csv")
    press(page, "Import")
    expect(page.locator("#outcome")).to_contain_text('Line 3: "<img')
    press(page, "Undo")
    expect(page.get_by_text("undone")).to_be_visible()
    links = live_server.call("POST", "links/lookup", json={"urls": ["news.test/a", "news.test/b"]}).json()
    assert [link["verdict"] for link in links["results"]] == ["likely_false", "not_checked"]

    open_tab(page, "Evidence")
    expect(page.locator("tr", has_text="Spent today")).to_be_visible()
    page.get_by_label("Site or section").fill("example.com")
    press(page, "Override")
    press(page, "Remove")
    expect(page.locator(".entry")).to_have_count(0)
    expect(page.locator("#overrides")).to_be_focused()

    open_tab(page, "Accounts")
    page.get_by_role("searchbox").fill("onerror")
    press(page, "Search")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert "news.test/unsure" in download.value.path().read_text()
    page.wait_for_load_state()
    press(page, "Erase")
    expect(page.get_by_text("No stored account matches.")).to_be_visible()

    open_tab(page, "Tokens")
    page.get_by_label("Whose it is").fill(MARKUP)
    press(page, "Create")
    expect(page.locator("#outcome")).to_contain_text("fl_")
    expect(page.get_by_role("button", name="Create")).to_be_focused()
    page.locator("tr", has_text=MARKUP).get_by_role("button").click()
    expect(page.locator("tr", has_text=MARKUP)).to_contain_text("Revoked")
    assert page.locator("main img").count() == 0


def click_twice(page, name):
    """Slowly enough for the server to have answered in between."""
    button = page.get_by_role("button", name=name, exact=True).first
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(400)
    expect(page.locator("button:disabled")).to_have_count(0)


def test_a_double_click_acts_once_and_every_page_fits_a_phone(live_server, page):
    def upload(label):
        rows = "".join(f"https://news.test/{'long-' * 30}{n},{label}\n" for n in range(4))
        live_server.call("POST", "admin/imports", data=rows)

    upload("false")
    upload("true")
    for account in ("x:1", "x:2"):
        live_server.call("POST", "feedback", json={"account": account})
    page.set_viewport_size({"width": 360, "height": 740})
    for path in ("review", "labels", "evidence", "accounts", "tokens", "imports/2", "imports"):
        page.goto(f"{live_server.url}/admin/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path

    expect(page.locator("#held-2")).to_contain_text("It says real, but it was labelled fake.")
    with page.expect_download() as download:
        page.locator("#held-2").get_by_role("link", name="Download the list").click()
    assert download.value.path().read_text("utf-8-sig").count("Contradicts an earlier label") == 4
    click_twice(page, "Discard")
    imports = live_server.call("GET", "admin/imports").json()["imports"]
    assert [record["state"] for record in imports] == ["undone", "active"]

    open_tab(page, "Review")
    click_twice(page, "Reject")
    assert len(live_server.call("GET", "review").json()["feedback"]) == 1
    expect(page.locator("#feedback-2")).to_be_focused()

    live_server.call("POST", "admin/tokens", json={"role": "admin", "name": "Ann"})
    open_tab(page, "Tokens")
    page.locator("tr", has_text="you").get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("Your token was revoked")
