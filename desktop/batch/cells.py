"""Numbers and dates in the user's own columns, as people type them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from ml.inputs.tables import header_key

_REACH_NAMES = (
    "reach",
    "shares",
    "share count",
    "reposts",
    "retweets",
    "interactions",
    "engagement",
    "views",
)
_DATE_NAMES = ("first seen", "date", "published", "posted", "created", "created at", "time", "timestamp")
_REACH_KEYS, _DATE_KEYS = ([header_key(name) for name in names] for names in (_REACH_NAMES, _DATE_NAMES))
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.\s'])\d{3}(?:\1\d{3}){0,4}")
_NUMBER = re.compile(r"(-?\d{1,15}(?:[.,]\d{1,20})?)\s?([kmb]?)\+?", re.IGNORECASE)
_FACTORS = {"": 1, "k": 1e3, "m": 1e6, "b": 1e9}


def number_in(cell: object) -> float | None:
    """Such as 1200, "1,200", "1 200" or "1.2K"."""
    text = str(cell).strip()
    if isinstance(cell, str) and _GROUPED.fullmatch(text):
        return float(re.sub(r"\D", "", text))
    match = _NUMBER.fullmatch(text)
    return float(match[1].replace(",", ".")) * _FACTORS[match[2].lower()] if match else None


def seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def date_in(extra: Mapping[str, object], column: str | None) -> float | None:
    """Only a date that starts with its year is read: 03/04 may be March or April."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(str(extra.get(column or "")).strip())
        return seconds(moment) if 1970 < moment.year < 3000 else None
    return None


def reach_column(names: Iterable[str]) -> str | None:
    return _named(names, _REACH_KEYS)


def date_column(names: Iterable[str]) -> str | None:
    return _named(names, _DATE_KEYS)


def _named(names: Iterable[str], wanted: list[str]) -> str | None:
    by_key = {header_key(name): name for name in names}
    return next((by_key[key] for key in wanted if key in by_key), None)
