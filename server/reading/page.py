"""What reading one input gave."""

from typing import NamedTuple


class Page(NamedTuple):
    url: str | None  # where the link led, never what the page claims to be
    title: str = ""
    text: str = ""
    reason: str | None = None  # why it cannot be checked
    error: str | None = None  # what went wrong; trying again may help
