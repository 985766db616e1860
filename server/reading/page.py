"""What reading one input gave."""

from datetime import datetime
from typing import NamedTuple


class Page(NamedTuple):
    url: str | None  # where the link led, never what the page claims to be
    title: str = ""
    text: str = ""
    reason: str | None = None  # why it cannot be checked
    error: str | None = None  # what went wrong; trying again may help
    published: datetime | None = None  # as the page itself declares, in UTC
    cited: tuple[str, ...] = ()  # the links in the story's own text
    replaced: bool = False  # the link now leads to something other than its story, which is not read
