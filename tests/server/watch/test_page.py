"""Watch's page in Chromium. The test steps Watch by hand, and the page is served from the same process."""

import re
import time
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from ml.schema.results import NewsReport
from server.database.connection import db
from server.database.tables.watch import WatchStory
from server.watch.results import StoredResult

SLOW = 30_000


@pytest.fixture
def tab(app, watch, browser_page, admin):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    faults = []
    browser_page.on("pageerror", faults.append)
    browser_page.set_default_timeout(SLOW)
    browser_page.set_extra_http_headers(admin)
    browser_page.goto(f"http://127.0.0.1:{server.port}/watch")
    expect(browser_page.locator("#empty")).to_be_visible()
    yield browser_page
    server.shutdown()
    assert faults == []


def paths(tab):
    return [link.get_attribute("href").rpartition("/")[2] for link in tab.locator(".story h2 a").all()]


def test_a_card_is_updated_in_place_and_the_list_waits_for_the_pointer(tab, watch, scene):
    scene.give_poor_records([1, 2, 3])
    scene.spread(url := scene.hoax("/first"), [1, 2, 3], at=time.time() - 600)
    watch.settle()
    card = tab.locator(".story").first
    card.get_by_text("First sharers").click()
    card.locator(".sharer summary").first.click()
    expect(card.locator(".stories li")).to_have_count(9)
    card.locator("h2").select_text()
    card.locator(".sharer summary").first.focus()
    selected = tab.evaluate("String(getSelection())")

    scene.spread(url, [4, 5])
    scene.spread(scene.hoax("/second"), [1, 2, 3, *range(20, 23)])
    scene.spread(scene.hoax("/second"), [1, 2, 3] * 10)
    watch.settle()
    expect(card).to_contain_text("5 posts")
    expect(tab.get_by_role("button", name="Sort in 1 new")).to_be_visible()
    assert paths(tab) == ["first", "second"] and selected == tab.evaluate("String(getSelection())") != ""
    expect(card.locator(".sharer summary").first).to_be_focused()
    expect(card.locator(".stories li").first).to_be_visible()
    tab.get_by_role("button", name="Sort in").click()
    expect(tab.locator("#sort")).to_be_hidden()
    assert paths(tab) == ["second", "first"]


def test_new_stories_and_filters_outlast_a_reload(tab, watch, scene, api):
    scene.spread(scene.article("/earlier"), [1, 2, 3])
    watch.settle()
    tab.get_by_role("button", name="Mark all as seen").click()
    expect(tab.locator(".pill.new")).to_have_count(0)
    scene.spread(scene.hoax("/later"), [4, 5, 6])
    watch.settle()
    tab.get_by_label("New (1)").check()
    tab.get_by_label("Topic", exact=True).fill("pois")
    tab.reload()
    expect(tab.locator(".pill.new")).to_have_count(1)
    expect(tab.get_by_label("Topic", exact=True)).to_have_value("pois")
    assert paths(tab) == ["later"]

    earlier = api("GET", "watch")["stories"][1]["id"]
    tab.goto(f"{tab.url}#{earlier}")
    expect(tab.locator(f"[id='{earlier}']")).to_be_focused()
    api("POST", "watch/sources", {"source": "volcanoes"})
    tab.goto(tab.url.partition("?")[0])
    expect(tab.locator("#narrowed")).to_contain_text("leaves out 2 stories")
    expect(tab.locator("#empty")).to_contain_text("about your topics")


def test_a_double_click_acts_once_and_undo_goes_all_the_way_back(tab, watch, scene, api, stories):
    for path in "abc":
        scene.spread(scene.hoax(f"/{path}"), [1, 2, 3])
    watch.settle()
    cards = tab.locator(".story")
    expect(cards).to_have_count(3)
    cards.first.get_by_role("button", name="Dismiss").dblclick(delay=150)
    expect(cards).to_have_count(2)
    for _ in range(2):
        cards.first.get_by_role("button", name="False").click()
    expect(cards.last.locator(".sharer summary").first).to_contain_text("1 false story")
    assert (len(stories()), len(api("GET", "labels")["labels"])) == (2, 1)
    expect(tab.locator("#toast")).to_be_hidden()
    tab.keyboard.press("u")
    tab.get_by_role("button", name="Undo").click()
    expect(cards).to_have_count(3)
    assert [story["label"] for story in stories()] == [None] * 3


def test_a_card_shows_its_tone_and_what_others_report(tab, watch, scene, app):
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    expect(tab.locator(".story.neutral")).to_have_count(1)
    report = NewsReport(
        url="https://sound.example/a", site="sound.example", title="<b>Yes", stance="confirms"
    )
    with app.app_context():
        story = db.session.scalar(db.select(WatchStory))
        story.result = (
            StoredResult.unpack(story.result).model_copy(update={"tone": "good", "coverage": [report]}).pack()
        )
        db.session.commit()
    tab.locator(".story.good").focus()
    expect(tab.get_by_role("link", name="<b>Yes")).to_have_attribute("href", report.url)


def test_faults_show_where_the_reader_is_and_the_switch_remembers(tab, watch, scene, api, cli):
    for number in range(6):
        scene.spread(scene.hoax(f"/{number}"), [1, 2, 3])
    watch.settle()
    expect(tab.locator(".story")).to_have_count(6)
    tab.route(re.compile("/api/"), lambda route: route.abort())
    tab.locator(".story").last.get_by_role("button", name="Dismiss").click()
    expect(tab.locator("#fault")).to_be_in_viewport()
    expect(tab.locator("#stale")).to_be_in_viewport()
    expect(tab.locator("#connection")).to_have_class(re.compile("bad"))
    tab.unroute_all()

    cli("watch", "start", "--no-stream")
    tab.get_by_role("button", name="Turn Watch off").click()
    expect(tab.locator("#statement")).to_contain_text("only the sources that you add")
    tab.get_by_role("button", name="Turn Watch on").click()
    expect(tab.locator("#offer")).to_be_hidden()
    assert not api("GET", "watch/status")["with_stream"]
