from playwright.sync_api import expect

from tests.extension import feeds, records
from tests.extension.feeds import BLUESKY, MASTODON, X, feed, x_post
from tests.extension.sites import FALSE, REAL, SATIRE

LOW = f"https://{records.LOW_RATED_SITE}/story"
MARKS = """[...document.querySelectorAll("main > *")].map(post =>
  [...post.querySelectorAll("factlight-ui")]
    .map(host => host.shadowRoot.querySelector("button").title.split(/: |\\. /)[0]))"""
LAYOUT = """[...document.querySelectorAll("main *:not(factlight-ui)")]
  .map(e => JSON.stringify(e.getBoundingClientRect()))"""


def expect_marks(browser, page, expected):
    """For each post, whose badges and which link marks it holds."""
    page.wait_for_function(f"count => ({MARKS}).flat().length >= count", arg=sum(map(len, expected)))
    assert page.evaluate(MARKS) == expected


def test_badges_on_x_go_to_authors_not_to_reposters_mentions_or_imitators(browser):
    posts = [
        x_post("hoaxer", reposter="steady"),
        x_post("nobody", 'Replying to <a href="/hoaxer">@hoaxer</a>', reposter="hoaxer", name="@hoaxer"),
        x_post("steady", extra=feeds.x_quote("hoaxer")),
        x_post("nobody", extra=feeds.x_quote("nobody", name="@hoaxer")),
        feeds.x_logged_out_post("nobody", 1, feeds.x_logged_out_post("hoaxer", 2)),
    ]
    page = browser.open(X, feed(*posts))
    expect_marks(browser, page, [["@hoaxer"], [], ["@steady", "@hoaxer"], [], ["@hoaxer"]])
    [batch] = browser.sent("accounts/lookup")
    assert sorted(batch["accounts"]) == ["x:@hoaxer", "x:@nobody", "x:@steady"]
    assert browser.sent("check") == []


def test_links_are_marked_themselves_and_nothing_moves(browser):
    posts = [
        x_post("hoaxer", f"Look {feeds.x_link(FALSE)} and {feeds.x_link(REAL, 'b')}"),
        x_post("nobody", feeds.x_link(SATIRE), feeds.x_card(records.LOW_RATED_SITE)),
        x_post("nobody", feeds.x_link("https://wiki.corp/plans"), feeds.x_card("herald.example")),
    ]
    page = browser.open(X, feed(*posts))
    expect_marks(browser, page, [["@hoaxer", "Known false story"], ["Satire", "Low-rated site"], []])
    assert "wiki.corp" not in str(browser.sent("links/lookup"))
    mark = page.get_by_role("button", name="Known false").bounding_box()
    link = page.locator("a[href='https://t.co/abc']").first.bounding_box()
    assert link["x"] < mark["x"] < link["x"] + link["width"] and abs(mark["y"] - link["y"]) < 6

    marked = page.evaluate(LAYOUT)
    browser.configure(automatic={"http://127.0.0.1:8765": False})
    expect(page.locator("factlight-ui")).to_have_count(0)
    assert page.evaluate(LAYOUT) == marked


def test_a_reused_element_is_never_painted_with_the_last_posts_badge(browser):
    page = browser.open(X, feed(x_post("hoaxer", feeds.x_link(FALSE)), x_post("steady")))
    expect_marks(browser, page, [["@hoaxer", "Known false story"], ["@steady"]])
    reuse = f"""async ([from, to]) => {{
      for (const a of document.querySelector("article").querySelectorAll(`a[href="/${{from}}"]`)) {{
        a.href = `/${{to}}`;
        a.querySelector("span").firstChild.data = `@${{to}}`;
      }}
      document.querySelector("[data-testid=tweetText]").textContent = "Another post.";
      await Promise.resolve();
      await new Promise(requestAnimationFrame);
      return ({MARKS})[0];
    }}"""
    assert page.evaluate(reuse, ["hoaxer", "nobody"]) == []
    assert page.evaluate(reuse, ["nobody", "steady"]) == ["@steady"]


def test_a_badge_opens_onto_its_stories_and_a_dispute_by_keyboard_alone(browser):
    page = browser.open(X, feed(x_post("hoaxer")))
    page.evaluate(
        "for (const type of ['click', 'keydown']) addEventListener(type, () => (window.heard = type))"
    )
    badge = page.get_by_role("button", name="@hoaxer")
    badge.press("Enter")
    card = page.get_by_role("dialog")
    expect(card).to_contain_text("Shared 10 false stories of 10 checked")
    expect(card.get_by_role("link", name=records.MARKUP_TITLE).first).to_be_visible()
    card.get_by_text("Dispute this badge").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Debunking")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("Thank you")
    assert browser.sent("feedback") == [{"account": "x:@hoaxer", "comment": "Debunking"}]
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)
    expect(badge).to_be_focused()
    assert page.evaluate("window.heard") is None


def test_a_long_feed_is_marked_where_the_reader_is(browser):
    page = browser.open(X, feed(*[x_post("hoaxer")] * 200, x_post("steady")))
    expect(page.get_by_role("button", name="@hoaxer").first).to_be_visible()
    page.locator("article").last.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="@steady")).to_be_in_viewport()
    assert page.locator("factlight-ui").count() <= 60


def test_bluesky(browser):
    hoaxer, steady, nobody = "hoaxer.example.com", "steady.example.com", "nobody.example.com"
    mention = f'<a href="/profile/{hoaxer}">\u00a0@{hoaxer}</a>'
    posts = [
        feeds.bluesky_post(hoaxer, reposter=steady),
        feeds.bluesky_post(nobody, mention, reposter=hoaxer, name=f"@{hoaxer}"),
        feeds.bluesky_post(steady, extra=feeds.bluesky_quote(hoaxer)),
        feeds.bluesky_thread_anchor(hoaxer),
        feeds.bluesky_post(
            nobody,
            f'<a href="{LOW}">a link</a>',
            f'<a class=box href="https://go.bsky.app/redirect?u={FALSE}">Card</a>',
        ),
    ]
    expected = [
        [f"@{hoaxer}"],
        [],
        [f"@{steady}", f"@{hoaxer}"],
        [f"@{hoaxer}"],
        ["Low-rated site", "Known false story"],
    ]
    expect_marks(browser, browser.open(BLUESKY, feed(*posts)), expected)


def test_mastodon_once_the_reader_adds_the_server(browser):
    hoaxer = "hoaxer@far.example"
    posts = [
        feeds.mastodon_post(hoaxer, booster="steady"),
        feeds.mastodon_post("hoaxer", f'<a class="mention" href="{LOW}">@hoaxer</a>', booster=hoaxer),
        feeds.mastodon_post("steady", extra=feeds.mastodon_card(FALSE) + feeds.mastodon_post(hoaxer)),
        feeds.mastodon_redesigned_post(hoaxer),
        feeds.mastodon_post("confidant", f'<a href="{LOW}">a link</a>', visibility="direct"),
        feeds.mastodon_redesigned_post("confidant", direct=True),
    ]
    page = browser.open(MASTODON, feed(*posts, root="mastodon"))
    browser.outcome(page)
    assert browser.sent("accounts/lookup") == []
    browser.popup(page).get_by_label("Badges on social.example").check()
    expected = [
        [f"@{hoaxer}"],
        [],
        ["@steady@social.example", "Known false story", f"@{hoaxer}"],
        [f"@{hoaxer}"],
        [],
        [],
    ]
    expect_marks(browser, page, expected)
    assert "confidant" not in str(browser.sent("accounts/lookup"))

    browser.open_own("options").get_by_role("button", name="Remove social.example").click()
    expect(page.locator("factlight-ui")).to_have_count(0)


def test_lookups_are_cached_for_minutes_only(browser):
    watch = """async () => {
      const { Lookups } = await import("/feed/lookups.js");
      const realNow = Date.now, seen = [];
      let badge = "poor", minutes = 0, calls = 0, answered;
      Date.now = () => realNow() + minutes * 60_000;
      const request = async keys => (calls++, { results: keys.map(() => badge) });
      const lookups = new Lookups(request, () => answered(), new AbortController().signal);
      const answer = () => new Promise(done => (answered = done));
      lookups.get("a");
      await answer();
      [badge, minutes] = ["withdrawn", 1];
      seen.push(lookups.get("a"), calls);
      minutes = 4;
      seen.push(lookups.get("a") ?? null);
      await answer();
      seen.push(lookups.get("a"), calls);
      Date.now = realNow;
      return seen;
    }"""
    assert browser.api(watch) == ["poor", 1, None, "withdrawn", 2]
