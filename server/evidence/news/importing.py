"""Importing news from one file or address: RSS, Atom or JSON Lines."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from ml.claims.coverage.items import Item, items_in
from ml.claims.factchecks.json_files import json_values, opened
from ml.support.errors import InputError
from server.evidence.downloads.download import Progress, is_address, local_copy
from server.evidence.downloads.syndication import FeedEntry, parse_feed
from server.evidence.news.indexing import fetch_and_index
from server.evidence.news.storing import Intake

MAX_BYTES = 4_000_000_000
MAX_FEED_BYTES = 50_000_000  # it is parsed whole
MAX_REPORTS = 2_000_000
_FORMATS = "Factlight reads RSS, Atom, and JSON Lines whose rows have `url`, `title` and `published`."


def import_news(origin: str, progress: Progress) -> str:
    """Nothing is stored until the whole file has proved sound."""
    intake, address = Intake(), origin if is_address(origin) and "@" not in origin else ""  # never a password
    with local_copy(origin, MAX_BYTES, lambda done, text: progress(0.1 * done, text)) as path:
        progress(0.1, "Reading")
        _refuse_unless_news(_items(path, address))
        intake.add(_items(path, address))
    return " ".join(
        [intake.outcome(), *fetch_and_index(lambda done, text: progress(0.15 + 0.85 * done, text))]
    )


def items_of(entries: Iterable[FeedEntry]) -> Iterator[Item]:
    for entry in entries:
        moment = datetime.fromtimestamp(entry.published, UTC) if entry.published else None
        yield Item(entry.link, entry.title, entry.summary, moment)


def _items(path: Path, address: str) -> Iterator[Item]:
    with opened(path) as (stream, opening):
        if opening[:1] in b"[{":
            yield from items_in(json_values(stream, opening))
        elif b"<" not in opening[:4]:  # after the mark of UTF-16, too
            raise InputError(f"This is not a file of news in UTF-8. {_FORMATS}")
        elif len(feed := stream.read(MAX_FEED_BYTES + 1)) > MAX_FEED_BYTES:
            raise InputError(f"A feed may have {MAX_FEED_BYTES // 1_000_000} MB at most.")
        else:
            yield from items_of(parse_feed(feed.lstrip(), address))


def _refuse_unless_news(items: Iterable[Item]) -> None:
    has_any = False
    for number, item in enumerate(items, 1):
        if number > MAX_REPORTS:
            raise InputError(f"A file may hold {MAX_REPORTS:,} reports at most.")
        has_any = has_any or bool(item.url and item.title)
    if not has_any:
        raise InputError(f"The file holds no news. {_FORMATS}")
