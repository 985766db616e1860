"""The little that grouping needs of a row, so that a large batch fits in memory and in a job."""

from typing import NamedTuple

from ml.claims.copies.minhash import SOUGHT_MARKS, marks
from ml.claims.factchecks.published import digest
from ml.claims.passages import readable
from ml.inputs.messages import is_short, without_covering_lines
from ml.inputs.readable import read_text
from ml.inputs.urls import is_front_page, site_of, url_key, valid_url
from ml.schema.reasons import NO_TEXT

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
    title, text, reason, _ = read_text(title, text)
    if reason and reason.kind == "unreadable" and reason != NO_TEXT:
        return Sketch(page, site, "", [])  # every bot wall reads alike
    short = is_short(title, text)
    claim = title if title and (url or not short) else f"{title}\n{text}"[: 2 * _CLAIM_CHARS]
    claim = readable(without_covering_lines(claim))[:_CLAIM_CHARS]
    return Sketch(page, site, claim, [] if short else marks(text, SOUGHT_MARKS))
