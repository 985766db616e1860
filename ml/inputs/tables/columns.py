"""Which columns of a table hold the id, the link, the title and the text."""

from collections.abc import Iterable
from typing import NamedTuple

from ml.inputs.tables.links import links_in, may_be_story, mostly_links
from ml.inputs.tables.names import (
    ID_HEADERS,
    LINK_HEADERS,
    TEXT_HEADERS,
    TITLE_HEADERS,
    header_key,
    header_keys,
)
from ml.inputs.tables.table import Table
from ml.schema.reasons import MIN_WORDS

KNOWN_HEADERS = (*ID_HEADERS, *LINK_HEADERS, *TITLE_HEADERS, *TEXT_HEADERS)


class Columns(NamedTuple):
    """Names from the table's header."""

    id: str | None = None
    url: str | None = None
    title: str | None = None
    text: str | None = None


def guess_columns(table: Table) -> Columns:
    """By name, and for links also by content. Where several could hold the link, none is chosen."""
    links = link_columns(table)
    others = [name for name in table.header if name not in links]
    columns = named_columns(others)._replace(url=links[0] if len(links) == 1 else None)
    if columns.url and columns.text and _holds_headlines(table, columns.text):
        return columns._replace(title=columns.title or columns.text, text=None)
    return columns


def _holds_headlines(table: Table, name: str) -> bool:
    """People head both texts and headlines "Article". Taken for the text, a headline stops the fetch."""
    return header_key(name) == "article" and all(len(cell.split()) < MIN_WORDS for cell in table.column(name))


def named_columns(header: Iterable[str]) -> Columns:
    by_key = {header_key(name): name for name in reversed(list(header))}
    return Columns(
        *(
            next((by_key[key] for key in header_keys(names) if key in by_key), None)
            for names in (ID_HEADERS, LINK_HEADERS, TITLE_HEADERS, TEXT_HEADERS)
        )
    )


def link_columns(table: Table) -> list[str]:
    """The columns that are equally likely to hold the link."""
    keys = header_keys(LINK_HEADERS)
    named = [name for name in table.header if header_key(name.split(" (")[0]) in keys]
    with_links = [name for name in table.header if mostly_links(table.column(name))]
    with_stories = [name for name in with_links if holds_stories(table, name)]
    filled = [name for name in named if name in with_links]
    exact = [name for name in filled if header_key(name.split(" (")[0]) == "url"]
    return exact or filled or named[:1] or with_stories or (with_links if len(table.header) == 1 else [])


def holds_stories(table: Table, name: str) -> bool:
    """Whether a column's links lead to stories, and not mostly to home pages or pictures."""
    found = [may_be_story(link) for cell in table.column(name) for link in links_in(cell)]
    return 0 < len(found) <= 2 * sum(found)
