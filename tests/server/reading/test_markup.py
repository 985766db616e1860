import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import pages
from ml.schema import reasons
from server.reading import blocks, genre, tree
from server.reading.markup import read_html
from tests.server.reading.articles import PARAGRAPHS, TEXT, TITLE, page

PLAIN = [paragraph.replace("said", "felt").replace("told", "gave") for paragraph in PARAGRAPHS]


def json_ld(**fields):
    return f'<script type="application/ld+json">{json.dumps(fields)}</script>'


@pytest.mark.parametrize(
    "html",
    [
        page(),
        page().split("</nav>")[1],
        "<!-- saved from url=(0020)https://example.org/ -->\n" + page(),
        page().replace("</nav>", ""),
        page(after='<div id="cookie-banner">We use cookies. Accept all</div><textarea>My draft</textarea>'),
        page([], head=json_ld(**{"@type": "NewsArticle", "articleBody": TEXT})),
    ],
    ids=["whole", "fragment", "saved", "unclosed menu", "banner and form", "drawn by scripts"],
)
def test_the_article_and_nothing_else(html):
    found = read_html(html, None)
    assert (found.url, found.title, found.reason) == (None, TITLE, None)
    assert found.text.split() == TEXT.split()


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        (
            page(PARAGRAPHS[:2], after='<div class="paywall">Subscribe to continue reading</div>'),
            reasons.PAYWALL,
        ),
        (page(PARAGRAPHS[:2], head=json_ld(isAccessibleForFree=False)), reasons.PAYWALL),
        ('<div id="cookie-consent"><p>We use cookies to make this work.</p></div>', reasons.CONSENT),
        ("<noscript>Please enable JavaScript.</noscript><div id=app></div>", reasons.NEEDS_BROWSER),
        ("<html></html>", reasons.NO_TEXT),
        (page(PLAIN, head='<meta property="og:type" content="product">'), genre.SHOP),
        (page(head='<meta name="generator" content="Discourse 3">'), genre.FORUM),
        (page(PLAIN, head='<meta name="generator" content="Docusaurus v3">'), genre.MANUAL),
        (page([f"{paragraph}…" for paragraph in PARAGRAPHS]), genre.LISTING),
    ],
    ids=range(9),
)
def test_why_a_page_is_not_checked(html, reason):
    found = read_html(html, "https://example.org/a1")
    assert (found.reason, found.text) == (reason, "")


def test_a_subscribers_whole_article_is_read():
    html = page(PARAGRAPHS + [f"Later: {p}" for p in PLAIN], head=json_ld(isAccessibleForFree=False))
    assert read_html(html, None).text.startswith(TEXT)


def test_plain_prose_at_a_one_word_address_is_an_article():
    assert read_html(page(PLAIN), "https://example.org/bridge").text


@pytest.mark.parametrize(
    ("head", "published"),
    [
        ('<meta property="article:published_time" content="2019-03-04T23:30:00-05:00">', "2019-03-05"),
        (json_ld(datePublished="2019-03-04"), "2019-03-04"),
        (json_ld(datePublished="2019-03-04") + json_ld(datePublished="2012-01-01"), None),
        (json_ld(datePublished="1970-01-01T00:00:00Z"), None),
        (json_ld(datePublished="last Tuesday"), None),
    ],
    ids=range(5),
)
def test_a_page_has_a_date_only_when_it_plainly_declares_one(head, published):
    found = read_html(page(head=head), None).published
    assert (found and str(found.date())) == published


def test_only_the_storys_own_links_are_cited():
    link = ' See <a href="https://example.org/report">the report</a> and <a href="/us">ours</a>.'
    html = page([*PARAGRAPHS, PLAIN[0] + link], after='<aside><a href="https://example.net/x">Ad</a></aside>')
    assert read_html(html, None).cited == ("https://example.org/report",)


@pytest.mark.parametrize(
    ("html", "error"),
    [
        ("<div>" * 300 + TEXT, "nested"),
        ("<br>" * (tree.MAX_TAGS + 1), "tags"),
        ("<p " + " ".join(f"a{n}='>'" for n in range(600)) + ">", "on one tag"),
    ],
    ids=range(3),
)
def test_markup_past_a_limit_is_refused(html, error):
    assert error in read_html(html, None).error


@pytest.mark.parametrize(
    "piece", ["<b>the rest of it</b> ", "<img>the rest of it ", "<td colspan=999>the rest of it</td>"]
)
def test_a_huge_page_is_cut_short(piece):
    found = read_html(page([*PARAGRAPHS, piece * 20_000]), None)
    assert len(found.text) <= blocks.KEPT_CHARS
    assert found.text.startswith(TEXT)


PIECES = [
    "<p>",
    "</p>",
    "<div",
    ">",
    "<h1>",
    "<!--",
    "<table><td>",
    "</html>",
    "<script>",
    "<svg>",
    "<nav>",
    "\0",
]
PIECES += [
    "<?xml encoding='x'?>",
    "<meta property=og:url content='http://['>",
    "&#0;",
    "&#1;",
    "\ud800",
    "\ufffe",
    TEXT,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join))
def test_any_markup_gives_a_text_or_a_reason(html):
    found = read_html(html, None)
    assert found.text or found.reason
    assert not found.text or found.reason in (None, reasons.OTHER_LANGUAGE)


def test_real_pages_are_sorted_well(real_data):
    figures = pages.sorting(pages.load(real_data))
    assert figures["English news with a verdict (%)"] >= 95
    assert figures["English articles with a verdict (%)"] >= 85
    assert figures["non-articles left alone (%)"] >= 80


def test_a_page_may_leave_out_its_body_tag():
    assert read_html(f"<html><title>{TITLE}</title><article><p>{TEXT}</p></article>", None).text


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        ('<meta property="og:type" content="video.other">', "not_article"),
        ('<meta property="og:type" content="helpfund:appeal">', "not_article"),
        ('<script type="application/ld+json">{"@type": "MusicEvent"}</script>', "not_article"),
        (
            '<script type="application/ld+json">{"@type":["Article","VideoObject"]}</script>',
            None,
        ),
    ],
)
def test_a_page_that_calls_itself_something_else_is_no_article(head, kind):
    found = read_html(page(head=head), None)
    assert (found.reason and found.reason.kind) == kind or found.origin == "video_link"


@pytest.mark.parametrize(
    ("language", "title", "paragraph"),
    [
        (
            "zh",
            "市议会批准修建新的人行桥",
            "周二投票决定在河上修建一座人行桥，结束了旧桥因洪水关闭以来持续争论。",
        ),
        (
            "pt",
            "Câmara aprova nova ponte para pedestres",
            "Os vereadores votaram hoje pela construção de uma ponte sobre o rio, o que encerra uma "
            "disputa que dividia a cidade desde as enchentes de três anos atrás.",
        ),
    ],
)
def test_an_article_in_another_language_keeps_its_text_but_a_shop_is_still_a_shop(language, title, paragraph):
    paragraphs = [paragraph * 2] * 4
    found = read_html(page(paragraphs, title), None)
    assert (found.reason, found.language, found.text) == (
        reasons.OTHER_LANGUAGE,
        language,
        "\n".join(paragraphs),
    )
    shop = page(paragraphs, title, '<meta property="og:type" content="product">')
    assert read_html(shop, "https://example.org/products/7").reason == reasons.SHOP
