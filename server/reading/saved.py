"""Reading a batch of saved pages."""

from collections.abc import Sequence

from ml.support.parallel import on_every_core
from server.reading.markup import read_html
from server.reading.page import Page

_PAGES_PER_TASK = 3

Saved = tuple[str, str | None]  # a page's HTML and its link


def read_saved(pages: Sequence[Saved]) -> list[Page]:
    return list(on_every_core(_read_all, pages, _PAGES_PER_TASK))


def _read_all(pages: Sequence[Saved]) -> list[Page]:
    return [read_html(html, url) for html, url in pages]
