"""Whatever else a page holds, the text is that of the visible story under the headline."""

import pytest

from ml.schema import reasons
from server.reading.markup import read_html
from tests.server.reading.articles import PARAGRAPHS, TEXT, TITLE


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


STORY = f"<h1>{TITLE}</h1>{paragraphs(PARAGRAPHS)}"
OTHER = paragraphs(
    f"Secret number {n} is that the moon was swapped for a lamp, and they will do anything to stop you from "
    "finding out what is really going on up there every night."
    for n in range(12)
)
OTHER_TITLE = "The moon is a lamp, insiders admit"


def read(body, head=""):
    return read_html(f"<html><head><title>{TITLE}</title>{head}</head><body>{body}</body></html>", None)


@pytest.mark.parametrize("layout", ["<article>{}{}</article>", "<div>{}</div>{}", "{}{}"])
@pytest.mark.parametrize(
    "extra",
    [
        "<div hidden>{}</div>",
        '<div style="DISPLAY : none !important">{}</div>',
        '<div style="visibility:hidden">{}</div>',
        '<div style="position:absolute;left:-9999px">{}</div>',
        '<div style="font-size:0">{}</div>',
        '<div style="opacity:0">{}</div>',
        '<div style="height:0;overflow:hidden">{}</div>',
        '<div style="color:#fff">{}</div>',
        '<div style="color:red;background:red">{}</div>',
        '<div class="sr-only">{}</div>',
        '<div aria-hidden="true">{}</div>',
        '<style>/* a */ body .x, #y {{ display: none }}</style><div class="x">{}</div>',
        '<div style="color:#FFF;background:white">{}</div>',
        '<style>@media screen {{ [data-x] {{ display:none }} }}</style><div data-x="1">{}</div>',
        '<div class="usercomments">{}</div>',
        '<section aria-label="Comments">{}</section>',
        "<comment-list>{}</comment-list>",
        "<h2>What people are saying</h2>{}",
        "<template>{}</template>",
        "<noscript>{}</noscript>",
        "<dialog>{}</dialog>",
        "<details><summary></summary>{}</details>",
        f"<div hidden><h1>{TITLE}</h1>{{}}</div>",
        '<div id="disqus_thread">{}</div>',
        '<ol class="commentList"><li>{}</li></ol>',
        '<div itemprop="comment">{}</div>',
        "<section><h2>Comments (12)</h2>{}</section>",
        "<h3>What our readers say</h3>{}",
        "<p><b>14 replies</b></p>{}",
        "<h4>Join the conversation</h4><ul><li>{}</li></ul>",
        '<div class="cookie-banner">{}</div>',
        '<div role="dialog">{}</div>',
        "<aside>{}</aside>",
        "<h3>Up next</h3>{}",
        f"<article><h2>{OTHER_TITLE}</h2>{{}}</article>",
        f"<h1>{OTHER_TITLE}</h1>{{}}",
        f"<h3>You may also like</h3><div><h2>{OTHER_TITLE}</h2>{{}}</div>",
        f"<h3>More stories</h3><h2>{OTHER_TITLE}</h2>{{}}",
    ],
)
def test_what_follows_the_story_is_left_out(layout, extra):
    found = read(layout.format(STORY, extra.format(OTHER)))
    assert (found.title, found.text) == (TITLE, TEXT)


NOTICE = paragraphs(
    [
        "Running this site is expensive, so we and the firms that we deal with remember your visit on "
        "your own machine, and look at it again whenever you come back to read something else.",
        "Tell us below whether you are happy with that. Your answer is stored for six months, and our "
        "officer will gladly explain the details if you write to the address at the foot of the page.",
    ]
    * 2
)


@pytest.mark.parametrize(
    "layout",
    [
        "<main>{headline}<div>{notice}</div></main><aside>{story}</aside>",
        "{headline}<section>{notice}</section><section>{story}</section>",
        "<div class='sidebar'>{story}</div><div>{headline}{notice}</div>",
    ],
)
def test_a_notice_in_any_words_gives_way_to_the_story(layout):
    body = layout.format(headline=f"<h1>{TITLE}</h1>", notice=NOTICE, story=paragraphs(PARAGRAPHS))
    assert read(body).text == TEXT


@pytest.mark.parametrize("body", [NOTICE, OTHER])
def test_a_body_that_has_nothing_to_do_with_its_headline_is_not_the_article(body):
    found = read(f"<article><h1>{TITLE}</h1>{body}</article>")
    assert (found.title, found.text, found.reason) == (TITLE, "", reasons.UNRELATED_BODY)


def test_an_unmarked_consent_notice_is_left_out():
    notice = (
        "<div><p>We and our partners use cookies to store and access personal data on your device, for "
        "personalised advertising and audience measurement. Change your choices at any time.</p></div>"
    )
    assert read(f"<h1>{TITLE}</h1>{notice}{paragraphs(PARAGRAPHS)}").text == TEXT


@pytest.mark.parametrize(
    "body",
    [
        f"<article><h2>{OTHER_TITLE}</h2>{OTHER}</article><div>{STORY}</div>",
        f"<div>{STORY}</div><div><h2>{OTHER_TITLE}</h2>{OTHER}</div>",
        f"<div>{STORY}</div><div>{OTHER}</div>",
        f'<div class="s">{STORY}</div><div class="s"><h2>{TITLE} again</h2>{OTHER}</div>',
        f"<div hidden><h1>{TITLE}</h1>{OTHER}</div><div>{STORY}</div>",
        f'<h1>{TITLE}</h1><aside>{paragraphs(PARAGRAPHS)}</aside><div id="consent">{OTHER}</div>',
        f'<h1>{TITLE}</h1><div class="body has-comments tag-cookies">{paragraphs(PARAGRAPHS)}</div>',
        f'<h1>{TITLE}</h1><div class="article-body comment-piece">{paragraphs(PARAGRAPHS)}</div>',
        f'<h1>{TITLE}</h1><div class="hidden md:block">{paragraphs(PARAGRAPHS)}</div>',
        f'<div class="comment" style="display:none">{STORY}</div>',
        f"<style>@media print {{ .b {{ display:none }} }}</style><h1>{TITLE}</h1>"
        f'<div class="b">{paragraphs(PARAGRAPHS)}</div>',
        f"<h1>{TITLE}</h1>{paragraphs(PARAGRAPHS[:2])}<h4>Related</h4>"
        f'<ul><li><a href="/a">{OTHER_TITLE}</a></li></ul>{paragraphs(PARAGRAPHS[2:])}',
    ],
    ids=range(12),
)
def test_the_story_is_found_whole_wherever_it_stands(body):
    assert read(body).text == TEXT


@pytest.mark.parametrize(
    "rest",
    [
        f'<div id="comments">{OTHER}</div>',
        f"<h2>Comments</h2>{OTHER}",
        f"<aside>{OTHER}</aside>",
        f"<div hidden>{OTHER}</div>",
        f"<h3>Up next</h3><article><h2>{OTHER_TITLE}</h2>{OTHER}</article>",
    ],
    ids=range(5),
)
def test_nothing_else_stands_in_for_a_story_that_is_too_short(rest):
    assert read(f"<div><h1>{TITLE}</h1><p>Watch the video.</p></div>{rest}").reason == reasons.TOO_SHORT
