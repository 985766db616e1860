"""Reports as they are offered, and reading them from rows with `url`, `title`, `published` and `text`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from ml.claims.factchecks.dates import iso_date


class Item(NamedTuple):
    """A report as it was offered, before anything is known to be there."""

    url: str
    title: str
    text: str
    published: datetime | None


def items_in(values: Iterable[object]) -> Iterator[Item]:
    for value in values:
        row = {key.strip().lower(): field for key, field in value.items()} if isinstance(value, dict) else {}
        url, title, text = (
            field if isinstance(field := row.get(key), str) else "" for key in Item._fields[:3]
        )
        yield Item(url, title, text, _moment(row.get("published")))


def _moment(written: object) -> datetime | None:
    """ISO 8601, a feed's kind of date, seconds since 1970, or any spelling of a day that is not ambiguous."""
    text = str(written).strip()[:60]
    for parse in (
        datetime.fromisoformat,
        parsedate_to_datetime,
        lambda t: datetime.fromisoformat(iso_date(t) or ""),
    ):
        with suppress(ValueError, OverflowError):
            moment: datetime = parse(text)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None
