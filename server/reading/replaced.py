"""Telling a story that has moved from one that was removed, whose link now leads to something else."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from ml.inputs.urls import is_front_page, site_of, url_key
from ml.schema.reasons import HOME, LISTING, REPLACED
from server.reading.page import Page
from server.reading.redirects import gate_at, is_shortened
from server.reading.topic import key_words, share_found

_WHERE_TO_LOOK = "Look the link up at web.archive.org, or check the page that it leads to:"

# Words of an address that say nothing about its story.
_EMPTY_WORDS = key_words(
    """news story stories article post page index html htm php aspx amp old link short url address path moved
    redirect latest view read click share final first second blog"""
)
_NUMBER = re.compile(
    r"(?<![a-z\d])(?!(?:19|20)\d\d(?:\d{4})?(?!\d))(?:[a-z]{0,2}\d{3,}|(?=[a-f]*\d)[\da-f]{8,})"
)
_ANSWER = re.compile(r"\b(?:fact.?check|debunk|retract|correction\b|apolog|editor.?s.note)")


def as_reached(page: Page, trail: Sequence[str]) -> Page:
    """The page, unless one of the links that redirected to it named another story."""
    for link in trail:
        if page.url and _is_replaced(link, page.url, page):
            reason = REPLACED.saying(f"{REPLACED.sentence} {_WHERE_TO_LOOK} {page.url}")
            return Page(link, reason=reason, replaced=True)
    return page


def _is_replaced(link: str, final: str, page: Page) -> bool:
    if url_key(link) == url_key(final) or is_shortened(link) or is_front_page(link) or gate_at(link):
        return False
    if is_front_page(final) or page.reason in (HOME, LISTING):
        return True
    before, after = _path(link), _path(final)
    numbers, new_numbers = set(_NUMBER.findall(before)), set(_NUMBER.findall(after))
    if any(len(number) >= 5 for number in numbers & new_numbers):
        return False
    slug = _slug(before) or _lone_word(before, after)
    if not slug:
        # With no words to go on, only another number in the same place shows another story.
        same_shape = site_of(link) == site_of(final) and _NUMBER.sub("", before) == _NUMBER.sub("", after)
        return same_shape and numbers != new_numbers and not _slug(after)
    named = f"{after} {page.title}".lower()
    if _ANSWER.search(named) and not _ANSWER.search(before):
        return True
    # One site's stories share names and places, so words that are nowhere outweigh those that are found.
    missing = slug - key_words(f"{named} {page.text[:3_000]}")
    if len(missing) >= max(2, 0.4 * len(slug)):
        return True
    return share_found(slug, named) <= 0.5 and len(missing) > len(slug) / 4


def _path(url: str) -> str:
    return unquote(url_key(url).partition("/")[2]).lower()


def _slug(path: str) -> set[str]:
    """The words of the last step that has several. A code or a script's name says nothing of the story."""
    path, has_query, query = path[:500].partition("?")
    if has_query and re.search(r"\.[a-z]+$", path):
        path = "/".join(re.findall(r"=(\w+-[\w-]+)", query))
    steps = re.sub(r"[a-z]*\d[a-z\d]*", "", path).split("/")
    slugs = (key_words(step) - _EMPTY_WORDS for step in reversed(steps))
    return next((slug for slug in slugs if len(slug) >= 2), set())


def _lone_word(before: str, after: str) -> set[str]:
    """One word names a story where another takes its place, as in /news/chemtrails and /news/footbridge."""
    (folder, _, name), (new_folder, _, new_name) = before.rpartition("/"), after.rpartition("/")
    is_named = re.fullmatch(r"[a-z-]{4,}(?:\.html?)?", name) and (len(folder) > 3 or "-" in name)
    if is_named and new_folder.startswith(folder) and key_words(new_name) - _EMPTY_WORDS:
        return key_words(name) - _EMPTY_WORDS
    return set()
