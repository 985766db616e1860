"""Grouping a batch's rows into stories, the same for the command line and the API."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from ml.claims.groups.sketches import Sketch, sketch
from ml.schema.results import Result
from server.database.connection import db
from server.evidence.claim_models import current_models

_NOTES = {
    "meaning": "Rows were grouped by their links, their words and their meaning.",
    "words": "Rows were grouped by their links and words alone, so some rewordings stay apart. "
    "Importing fact-checks fetches the claim models, which find more.",
}


class Grouping(BaseModel):
    groups: list[str | None] = Field(description="One for each row, in order; null for a row that is alone")
    matching: Literal["meaning", "words"]
    note: str = Field(description="How they were matched, in words")


def grouping_of(
    sketches: Sequence[Sketch], progress: Callable[[float], None] = lambda done: None
) -> Grouping:
    from ml.claims.groups.stories import group_names  # SciPy is slow to import

    models = current_models()
    db.session.close()
    matching: Literal["meaning", "words"] = "meaning" if models else "words"
    return Grouping(groups=group_names(sketches, models, progress), matching=matching, note=_NOTES[matching])


def grouped(results: Iterable[Result], keep_text: bool = False) -> tuple[list[Result], str]:
    """The results with their `group`, and the note. They must come with their `text`."""
    kept, sketches = [], []
    for result in results:
        sketches.append(sketch(result.url, result.title, result.text))
        result.text = result.text if keep_text or result.origin else None
        kept.append(result)
    grouping = grouping_of(sketches)
    for result, group in zip(kept, grouping.groups, strict=True):
        result.group = group
    return kept, grouping.note
