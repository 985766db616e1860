"""The ruled story, if any, that each text is a copy of."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row

from ml.claims.copies import Wording, is_changed, likeness
from ml.claims.factchecks.recognised import is_fact_check
from ml.inputs.messages import without_covering_lines
from ml.verdict.evidence import Evidence, Original
from server.evidence import copies, factchecks
from server.reading import Page

_AS_ALIKE = 0.02
_DAY = re.compile(r"(?:^|/)((?:19|20)\d\d)[-/](\d\d)[-/](\d\d)(?!\d)")


def add_originals(pages: Sequence[Page], batch: Sequence[Evidence]) -> None:
    """A page that people have ruled on itself needs none."""
    wordings = [None if _is_ruled(evidence) else _wording(evidence) for evidence in batch]
    for page, evidence, wording, stories in zip(
        pages, batch, wordings, copies.candidates(wordings), strict=True
    ):
        if wording and stories:
            evidence.original = _original(page, evidence, wording, stories)


def _is_ruled(evidence: Evidence) -> bool:
    return bool(evidence.label) or any(check.match == "decides" for check in evidence.fact_checks)


def _wording(evidence: Evidence) -> Wording:
    title = without_covering_lines(evidence.title)
    return Wording(
        title, without_covering_lines(evidence.text) if len(evidence.text) < 1_000 else evidence.text
    )


def _original(page: Page, evidence: Evidence, wording: Wording, stories: list[Row[Any]]) -> Original | None:
    alike = [(likeness(wording, copies.wording_of(story)), story) for story in stories]
    best = max(score for score, _ in alike)
    nearest = [story for score, story in alike if score and score >= best - _AS_ALIKE]
    if not nearest:
        return None
    # A hoax may be a true story with a few words altered, so the very same words choose between the two.
    same = [story for story in nearest if not is_changed(wording, copies.wording_of(story))]
    story, *others = same or nearest
    check = None if story.ground == "analyst" else factchecks.deciding_check(story.url)
    if story.ground != "analyst" and not check:
        return None
    if story.label == "real":
        binding = bool(same)
    else:
        well_rated = evidence.source is not None and evidence.source.grade == "high"
        binding = not (well_rated or is_fact_check(page.url) or _is_earlier(page, story))
    agreed = all(other.label == story.label for other in others)
    return Original(story.label, story.url, story.title, not same, binding and agreed, check)


def _is_earlier(page: Page, story: Row[Any]) -> bool:
    ours = _day(page.published.isoformat() if page.published else None, page.url)
    theirs = _day(story.published, story.url)
    return bool(ours and theirs and ours < theirs)


def _day(published: str | None, url: str | None) -> tuple[str, ...] | None:
    """As declared, or else as the address gives it."""
    found = _DAY.match(published or "") or _DAY.search(url or "")
    return found.groups() if found else None
