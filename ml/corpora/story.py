"""One row of a corpus, with its engagements."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.accounts.engagements import Engagement
from ml.schema.values import Label


@dataclass(frozen=True, slots=True)
class Story:
    """An article with all its engagements: what models are trained and measured on."""

    id: str
    story: str  # articles that share it stay on one side of a split
    title: str = ""
    text: str = ""
    label: Label | None = None
    url: str | None = None
    site: str | None = None
    published: str | None = None
    corpus: str = ""
    label_basis: str | None = None
    engagements: Sequence[Engagement] = ()
