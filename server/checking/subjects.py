"""One thing to judge, once it has been read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ml.accounts.engagements import Engagement
from ml.inputs.readable import CleanedText, read_text
from ml.schema.reasons import FAILED, NOT_PROSE, TOO_SHORT, TRANSCRIBED
from ml.schema.values import Origin
from ml.verdict.evidence import Evidence
from server.reading import Page

# The wording model learned from articles, and knows nothing of speech or captions.
_TRANSCRIBED = ("picture", "recording", "video_link")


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
    first_posts_known: bool = True  # False after a gap in a stream

    @cached_property
    def own_words(self) -> Evidence:
        """The cleaned title and text, their language, and why the wording is not judged, if it is not."""
        page = self.page
        already_read = CleanedText(page.title, page.text, page.reason, page.language)
        title, text, unreadable, language = (
            already_read if page.language else read_text(page.title, page.text)
        )
        origin = self.origin or page.origin
        if origin in _TRANSCRIBED and unreadable in (None, TOO_SHORT, NOT_PROSE):
            unreadable = TRANSCRIBED
        failure = FAILED.saying(page.error) if page.error else None
        return Evidence(
            title,
            text,
            page.reason or failure or unreadable,
            language,
            origin,
            first_posts_known=self.first_posts_known,
        )
