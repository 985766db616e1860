"""What reading one input gave."""

from datetime import datetime
from typing import NamedTuple

from ml.schema.reasons import StoredReason
from ml.schema.values import Origin


class Page(NamedTuple):
    url: str | None  # where the link led, never what the page claims to be
    title: str = ""
    text: str = ""
    reason: StoredReason | None = None  # why its wording cannot be judged
    error: str | None = None  # what went wrong; trying again may help
    published: datetime | None = None  # as the page itself declares, in UTC
    cited: tuple[str, ...] = ()  # the links in the story's own text
    replaced: bool = False  # the link now leads to something other than its story, which is not read
    language: str | None = None  # set by a reader that has cleaned the text and found it readable
    origin: Origin | None = None  # set when the link led to a picture, a PDF, a recording or a video
    notes: tuple[str, ...] = ()  # what was and was not read
