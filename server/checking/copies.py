"""Adding to each text's evidence the ruled story, if any, that it is a copy of."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from ml.accounts.disputes import disputes
from ml.claims.copies.differences import Comparison, compare
from ml.claims.copies.overlap import likeness
from ml.claims.copies.story_text import StoryText
from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.stances import read_stances
from ml.inputs.language import ENGLISH
from ml.inputs.messages import without_covering_lines
from ml.verdict.evidence import Evidence, Original
from server.evidence import copy_index, factchecks
from server.evidence.claim_models import current_models
from server.reading import Page

_AS_ALIKE = 0.02
_MESSAGE_CHARS = 1_000
_ADDED_CHARS = 200  # of the words before the story, and of those after it
_DAY = re.compile(r"(?:^|/)((?:19|20)\d\d)[-/](\d\d)[-/](\d\d)(?!\d)")


def add_originals(pages: Sequence[Page], batch: Sequence[Evidence]) -> None:
    """A page that people have ruled on itself needs none."""
    if not copy_index.are_indexed():
        return
    texts = [None if e.label or e.first_check("decides") else _story_text(e) for e in batch]
    for page, evidence, text, stories in zip(pages, batch, texts, copy_index.candidates(texts), strict=True):
        if text and stories:
            evidence.original = _original(page, evidence, text, stories)


def _story_text(evidence: Evidence) -> StoryText:
    text = without_covering_lines(evidence.text) if len(evidence.text) < _MESSAGE_CHARS else evidence.text
    return StoryText(without_covering_lines(evidence.title), text)


def _original(page: Page, evidence: Evidence, text: StoryText, stories: list[Row[Any]]) -> Original | None:
    alike = [(likeness(text, copy_index.text_of(story)), story) for story in stories]
    best = max(score for score, _ in alike)
    nearest = [
        (story, compare(text, copy_index.text_of(story)))
        for score, story in alike
        if score and score >= best - _AS_ALIKE
    ]
    if not nearest:
        return None
    # A hoax may be a true story with a few words altered, so the very same words choose between the two.
    identical = [pair for pair in nearest if pair[1].is_identical]
    (story, comparison), *others = (
        identical or [pair for pair in nearest if not pair[1].difference] or nearest
    )
    check = None if story.ground == "analyst" else factchecks.deciding_check(story.url)
    if story.ground != "analyst" and not check:
        return None
    return Original(
        story.label,
        story.url,
        story.title,
        check,
        is_identical=comparison.is_identical,
        difference=comparison.difference
        or _disputing_lines(comparison, copy_index.text_of(story), evidence.language),
        is_older=_is_older(page, story),
        by_fact_checker=is_fact_check(page.url),
        is_contested=any(other.label != story.label for other, _ in others),
    )


def _disputing_lines(comparison: Comparison, original: StoryText, language: str | None) -> str | None:
    """The lines that the copy puts around the story, where they may deny it."""
    before, after = comparison.before[-_ADDED_CHARS:], comparison.after[:_ADDED_CHARS]
    if not (added := " … ".join(filter(None, (before, after)))):
        return None
    if models := current_models():
        claim = original.sentences()[0]
        [reading] = read_stances(models, [(" ".join(filter(None, (before, claim, after))), claim)])
        may_deny = reading.stance != "repeats"
    else:
        may_deny = language not in (None, ENGLISH)  # without the models, only English denials can be read
    is_disputed = may_deny or any(disputes(line) for line in (before, after) if line)
    return f"This text adds words that may dispute it: “{added}”." if is_disputed else None


def _is_older(page: Page, story: Row[Any]) -> bool:
    ours = _day(page.published.isoformat() if page.published else None, page.url)
    theirs = _day(story.published, story.url)
    return bool(ours and theirs and ours < theirs)


def _day(published: str | None, url: str | None) -> tuple[str, ...] | None:
    """As declared, or else as the address gives it."""
    found = _DAY.match(published or "") or _DAY.search(url or "")
    return found.groups() if found else None
