"""One thing to judge, once it has been read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ml.accounts.engagements import Engagement
from ml.inputs.readable import why_unreadable
from ml.schema.values import Origin
from ml.verdict.evidence import Evidence
from server.reading import Page


@dataclass
class Subject:
    """An article that has been read, with whatever came with it."""

    id: str | int | None
    page: Page
    engagements: Sequence[Engagement] = ()
    story: str | None = None  # a corpus row's
    asked_url: str | None = None  # the link before any redirect
    part: str | None = None  # of a pasted message
    origin: Origin | None = None

    @cached_property
    def own_words(self) -> Evidence:
        page = self.page
        return Evidence(
            page.title,
            page.text,
            page.reason or page.error or why_unreadable(page.title, page.text),
            origin=self.origin,
        )
