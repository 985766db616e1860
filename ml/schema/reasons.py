"""Why a text's wording was not judged. Programs compare the code; people read the sentence."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

# unjudged: the author's words are there, and every other kind of evidence applies to them.
# not_article: the page is something else, such as a video or a shop.
# unreadable: there may be an article, but its words could not be had.
ReasonKind = Literal["unjudged", "not_article", "unreadable"]

MIN_WORDS = 25


@dataclass(frozen=True, slots=True)
class Reason:
    """Reasons with one code are equal, whatever their sentences."""

    code: str
    kind: ReasonKind = field(compare=False)
    sentence: str = field(compare=False)

    def saying(self, sentence: str) -> "Reason":
        """The same reason, in words that fit one case."""
        return replace(self, sentence=sentence)


TOO_SHORT = Reason(
    "too_short", "unjudged", f"There is too little text to judge its wording, which takes {MIN_WORDS} words."
)
OTHER_LANGUAGE = Reason(
    "other_language", "unjudged", "The text is not in English, and Factlight judges wording only in English."
)
TRANSCRIBED = Reason(
    "transcribed",
    "unjudged",
    "The words come from a picture, a recording or a video, and Factlight judges wording only in articles.",
)

NOT_PROSE = Reason("not_prose", "not_article", "The text is not an article: it has no running sentences.")
HOME = Reason(
    "home_page",
    "not_article",
    "This is a site's home page, a profile or a listing, not an article. Check the link of one story.",
)
FORUM = Reason("forum", "not_article", "This is a forum or a question-and-answer page, not an article.")
SHOP = Reason("shop", "not_article", "This is a product or shop page, not an article.")
MANUAL = Reason("documentation", "not_article", "This is a page of documentation, not an article.")
LISTING = Reason(
    "listing", "not_article", "This is a list of links or items, not an article. Check the link of one story."
)
VIDEO = Reason("video", "not_article", "This is the page of a video or a recording, not an article.")
CAMPAIGN = Reason("campaign", "not_article", "This is a fundraiser, a petition or an event, not an article.")
OTHER_PAGE = Reason("other_page", "not_article", "This page is not an article.")
FILE = Reason(
    "file", "not_article", "The link leads to a file, such as a video or a feed, not to an article."
)
PDF = Reason(
    "pdf", "not_article", "The link leads to a PDF, not to a web page. Copy its text and paste that."
)

NO_TEXT = Reason("no_text", "unreadable", "There is no article text to read.")
BOT_WALL = Reason(
    "bot_wall",
    "unreadable",
    "The site showed a bot wall instead of the article. Open it in your browser and paste the text.",
)
PAYWALL = Reason(
    "paywall",
    "unreadable",
    "The article is behind a paywall or a sign-in. If you can read it, paste its text.",
)
CONSENT = Reason(
    "consent_notice",
    "unreadable",
    "The site showed a cookie consent notice instead of the article. Accept it and paste the text.",
)
ERROR_PAGE = Reason("error_page", "unreadable", "This is an error page or a site's notice, not an article.")
NEEDS_BROWSER = Reason(
    "needs_browser",
    "unreadable",
    "The page shows its article only in a browser with JavaScript. Open it and paste the text.",
)
UNRELATED_BODY = Reason(
    "unrelated_body",
    "unreadable",
    "The page's text has nothing to do with its headline, so it is not the article. "
    "Open the page and paste the article's text.",
)
REPLACED = Reason(
    "replaced",
    "unreadable",
    "This link now leads to a different page, so its story may have been taken down.",
)
FAILED = Reason("failed", "unreadable", "The input could not be read.")


REASONS = {reason.code: reason for reason in list(globals().values()) if isinstance(reason, Reason)}


def kind_of(code: str | None) -> ReasonKind | None:
    """For a result's `reason_code`."""
    return REASONS[code].kind if code in REASONS else None


def _from_sentence(stored: object) -> object:
    """Version 0.2.0 stored the sentence alone."""
    if not isinstance(stored, str):
        return stored
    for opening, reason in _REWORDED.items():
        if stored.startswith(opening):
            return reason
    return next((r for r in REASONS.values() if stored.startswith(r.sentence)), FAILED).saying(stored)


_REWORDED = {
    "The text is not in English": OTHER_LANGUAGE,
    "There is too little text": TOO_SHORT,
    "The link leads to a file": FILE,
}
StoredReason = Annotated[Reason, BeforeValidator(_from_sentence)]
