"""The little that grouping needs of a row, so that a large batch fits in memory and in a job."""

from typing import NamedTuple

from ml.claims.copies import SOUGHT_MARKS, marks
from ml.claims.factchecks.published import digest
from ml.claims.matches import is_short
from ml.claims.words import clean_query, without_byline
from ml.inputs.messages import without_covering_lines
from ml.inputs.readable import NO_TEXT, NOT_ENGLISH, TOO_SHORT, why_unreadable
from ml.inputs.urls import is_front_page, site_of, url_key, valid_url

READ_CHARS = 6_000
_CLAIM_CHARS = 400


class Sketch(NamedTuple):
    page: str | None  # the same for every spelling of its link
    site: str | None
    claim: str  # a headline, a post, or an untitled text's opening
    marks: list[int]  # of an article's text


def sketch(url: str | None, title: str | None, text: str | None) -> Sketch:
    url, title, text = valid_url(url), title or "", (text or "")[:READ_CHARS]
    page = digest(url_key(url)) if url and not is_front_page(url) else None
    site = site_of(url) if url else None
    if why_unreadable(title, text) not in (None, NO_TEXT, TOO_SHORT, NOT_ENGLISH):
        return Sketch(page, site, "", [])  # every bot wall reads alike
    short = is_short(title, text)
    claim = title if title and (url or not short) else f"{title}\n{text}"[: 2 * _CLAIM_CHARS]
    claim = clean_query(without_covering_lines(without_byline(claim)))[:_CLAIM_CHARS]
    return Sketch(page, site, claim, [] if short else marks(text, SOUGHT_MARKS))
