import pytest
from playwright.sync_api import expect

from tests.extension import feeds, records
from tests.extension.feeds import BLUESKY, MASTODON, X, feed, x_post
from tests.extension.records import CONFIRMED, DEBUNKED
from tests.extension.sites import FALSE, REAL, SATIRE, STORIES, article

KNOWN_FALSE, REPEATS = "Likely false or misleading", "Repeats a claim that Snopes rated false in October 2026"
LOW_RATED = "Linked site"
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


def everything_sent(browser):
    return str([browser.sent(path) for path in ("accounts/lookup", "links/lookup", "check/batch")])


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
    expect_marks(browser, page, [["@hoaxer", KNOWN_FALSE], ["Satire", LOW_RATED], []])
    assert "wiki.corp" not in str(browser.sent("links/lookup"))
    mark = page.get_by_role("button", name=KNOWN_FALSE).bounding_box()
    link = page.locator("a[href='https://t.co/abc']").first.bounding_box()
    assert link["x"] < mark["x"] < link["x"] + link["width"] and abs(mark["y"] - link["y"]) < 6

    marked = page.evaluate(LAYOUT)
    browser.configure(automatic={"http://127.0.0.1:8765": False})
    expect(page.locator("factlight-ui")).to_have_count(0)
    assert page.evaluate(LAYOUT) == marked


def test_a_reused_element_is_never_painted_with_the_last_posts_badge(browser):
    page = browser.open(X, feed(x_post("hoaxer", feeds.x_link(FALSE)), x_post("steady")))
    expect_marks(browser, page, [["@hoaxer", KNOWN_FALSE], ["@steady"]])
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


def test_only_a_post_that_repeats_a_debunked_claim_is_marked_and_each_text_is_sent_once(browser):
    rant, denial = " ".join(STORIES[FALSE][1:3]), "No, the bridge at Marrowby is not made of cheese"
    posts = [
        x_post("nobody", f"{DEBUNKED} {feeds.x_link('https://wiki.corp/plans')}"),
        x_post("nobody", denial, feeds.x_quote("nobody", text=DEBUNKED)),
        x_post("nobody", CONFIRMED),
        x_post("nobody", rant),
    ]
    page = browser.open(X, feed(*posts))
    expect_marks(browser, page, [[REPEATS], [REPEATS], [], []])
    assert page.locator("[role=link] factlight-ui").count() == 1
    page.evaluate("post => document.querySelector('main').insertAdjacentHTML('beforeend', post)", posts[0])
    expect_marks(browser, page, [[REPEATS], [REPEATS], [], [], [REPEATS]])
    sent = [row for batch in browser.sent("check/batch") for row in batch["articles"]]
    assert sent == [{"text": text} for text in (DEBUNKED, denial, CONFIRMED, rant)]

    page.get_by_role("button", name=REPEATS).first.click()
    check = page.get_by_role("dialog").get_by_role("link", name=DEBUNKED)
    expect(check).to_have_attribute("href", "https://www.snopes.com/fact-check/marrowby-0/")


def test_posts_in_any_script_are_sent_a_few_at_a_time_and_wait_for_a_pages_check(browser):
    held = []
    browser.context.route("**/api/v1/check", lambda route: held.append(route))
    browser.open(FALSE, article(FALSE))
    browser.until(lambda: held)
    texts = [f"市政府明天将关闭第{number}号大桥" for number in range(6)]
    page = browser.open(X, feed(*(x_post("hoaxer", text) for text in texts)))
    expect(page.get_by_role("button", name="@hoaxer").first).to_be_visible()
    page.wait_for_timeout(500)
    assert browser.sent("check/batch") == []
    held[0].continue_()
    browser.until(lambda: len(browser.sent("check/batch")) == 2)
    batches = [[row["text"] for row in batch["articles"]] for batch in browser.sent("check/batch")]
    assert (sorted(batches[0] + batches[1]), max(map(len, batches))) == (texts, 4)


def test_post_text_goes_to_another_machine_only_once_the_reader_allows_it(browser):
    team = "https://factlight.example"
    browser.context.route(f"{team}/**", lambda route: route.fulfill(json={"results": []}))
    browser.configure(server=team, automatic={team: True}, postText={"http://127.0.0.1:8765": True})
    browser.open(X, feed(x_post("hoaxer", DEBUNKED)))
    options = browser.open_own("options")
    expect(options.get_by_label("automatically")).to_be_checked()
    browser.until(lambda: browser.sent("accounts/lookup"))
    assert browser.sent("check/batch") == []
    options.get_by_label("debunked claim").check()
    browser.until(lambda: DEBUNKED in everything_sent(browser))


@pytest.mark.parametrize(
    ("address", "post", "drawer"),
    [
        ("https://x.com/messages/1-2", x_post, "data-testid=DMDrawer"),
        ("https://x.com/i/chat/1-2", x_post, "data-testid=dm-container"),
        ("https://bsky.app/messages/3k", feeds.bluesky_post, "data-testid=convoScreen"),
        ("https://social.example/conversations", feeds.mastodon_post, "class=conversation"),
    ],
    ids=["x messages", "x chat", "bluesky", "mastodon"],
)
def test_nothing_is_sent_from_private_messages_even_when_they_outstay_their_address(
    browser, address, post, drawer
):
    private = post("confidant", f'Only for my confidant <a href="{LOW}/confidant">a link</a>')
    browser.configure(mastodonServers=["social.example"])
    page = browser.open(address, feed(private, root="mastodon"))
    browser.until(lambda: any(r.url.endswith("feed/words.js") for r in browser.requests))
    page.wait_for_timeout(500)  # for a look-up that must not come
    leave = """posts => {
      history.pushState(null, "", "/home");
      document.querySelector("main").insertAdjacentHTML("beforeend", posts);
    }"""
    page.evaluate(leave, f"<div {drawer}>{private}</div>{post('nobody', DEBUNKED)}")
    expect_marks(browser, page, [[], [], [REPEATS]])
    assert "confidant" not in everything_sent(browser)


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
        feeds.bluesky_post(nobody, DEBUNKED),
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
        [REPEATS],
        [LOW_RATED, KNOWN_FALSE],
    ]
    expect_marks(browser, browser.open(BLUESKY, feed(*posts)), expected)


def test_mastodon_once_the_reader_adds_the_server(browser):
    hoaxer = "hoaxer@far.example"
    posts = [
        feeds.mastodon_post(hoaxer, booster="steady"),
        feeds.mastodon_post("hoaxer", f'<a class="mention" href="{LOW}">@hoaxer</a>', booster=hoaxer),
        feeds.mastodon_post("steady", extra=feeds.mastodon_card(FALSE) + feeds.mastodon_post(hoaxer)),
        feeds.mastodon_redesigned_post(hoaxer, DEBUNKED),
        feeds.mastodon_post("nobody", DEBUNKED),
        feeds.mastodon_post(
            "confidant", f'Only for my confidant <a href="{LOW}">a link</a>', visibility="direct"
        ),
        feeds.mastodon_redesigned_post("confidant", "Only for my confidant", direct=True),
    ]
    page = browser.open(MASTODON, feed(*posts, root="mastodon"))
    browser.outcome(page)
    assert browser.sent("accounts/lookup") == []
    browser.popup(page).get_by_label("Badges on social.example").check()
    expected = [
        [f"@{hoaxer}"],
        [],
        ["@steady@social.example", KNOWN_FALSE, f"@{hoaxer}"],
        [f"@{hoaxer}", REPEATS],
        [REPEATS],
        [],
        [],
    ]
    expect_marks(browser, page, expected)
    assert "confidant" not in everything_sent(browser)

    browser.open_own("options").get_by_role("button", name="Remove social.example").click()
    expect(page.locator("factlight-ui")).to_have_count(0)


def test_lookups_are_cached_for_minutes_only(browser):
    watch = """async () => {
      const { NAME_PACE, Lookups } = await import("/feed/lookups.js");
      const realNow = Date.now, seen = [];
      let badge = "poor", minutes = 0, calls = 0, answered;
      Date.now = () => realNow() + minutes * 60_000;
      const request = async keys => (calls++, { results: keys.map(() => badge) });
      const lookups = new Lookups(request, NAME_PACE, () => answered(), new AbortController().signal);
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
