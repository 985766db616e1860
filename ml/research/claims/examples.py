"""Texts as search sees them, for fitting and measuring."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from ml.claims.factchecks.published import Published
from ml.claims.models.runtime import Models
from ml.claims.queries import CheckedText, query_of
from ml.claims.search import Checks, Query, entry_of
from ml.claims.text_index import Segment, TextIndex
from ml.inputs.language import detect_language
from ml.research.claims.data import ClaimData

_REMARKS = Path(__file__).with_name("remarks.toml")
_OPENING_CHARS = 220


def searchable(checks: Sequence[Published], models: Models) -> Checks:
    """A check's id is its place in `checks`."""
    index = TextIndex([Segment.of([entry_of(*numbered) for numbered in enumerate(checks)], models)])
    return Checks(index, lambda ids: {place: checks[place] for place in ids}, models)


def as_message(text: str) -> CheckedText:
    return CheckedText("", text, detect_language(text), is_message=True)


def query(text: str) -> Query:
    return query_of(as_message(text))._replace(is_screened=False)


def news_as_posts(data: ClaimData, count: int) -> list[str]:
    """Headlines and openings of sound news, a quarter of them not in English."""
    stories = [*data.news(english=True)[: count * 3 // 4], *data.news(english=False)[: count // 4]]
    return [
        s.title if number % 2 and s.title else s.text[:_OPENING_CHARS] for number, s in enumerate(stories)
    ]


def written(kind: Literal["disowning", "other", "everyday"]) -> list[str]:
    return list(tomllib.loads(_REMARKS.read_text(encoding="utf-8"))[kind])
