"""The date of a fact-check. It is stored in ISO form, or as it was written where that would be a guess."""

import re
from calendar import monthrange
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal

Order = Literal["day_first", "month_first"]

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?!\d)|$)|$)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"[345]\d{4}")  # a spreadsheet's count of days
_FIRST_YEAR = 1990  # anything earlier is a placeholder, such as 1970, and so is 2099


def possible_days(written: str | None) -> tuple[date, ...]:
    """The earliest and the latest day that a stored date may mean: one day if it is exact, none if unread."""
    days: Iterable[date | None] = _readings(written or "").values()
    if found := _YEAR_FIRST.match(written or ""):
        year, month, day = (int(part or 0) for part in found.groups())
        first = _day(year, month or 1, day or 1)
        days = (first, first and _day(year, month or 12, day or monthrange(year, month or 12)[1]))
    return tuple(sorted(set(filter(None, days))))


def order_shown_by(written: str | None) -> Order | None:
    """25/11/2015 shows that its file puts the day first."""
    readings = _readings(written or "")
    return next(iter(readings)) if len(readings) == 1 and "." not in (written or "")[:3] else None


def is_ambiguous(written: str | None) -> bool:
    return len(set(_readings(written or "").values())) > 1


def iso_date(written: str | None, order: Order | None = None) -> str | None:
    """What cannot be read for certain is given back unchanged."""
    if not written:
        return None
    if order and is_ambiguous(written):
        return _readings(written)[order].isoformat()
    if len(days := possible_days(written)) == 1:
        return days[0].isoformat()
    if days or _YEAR_FIRST.match(written) or _YEAR_LAST.match(written):
        return written
    return _spelled_out(written) or written


def _readings(written: str) -> dict[Order, date]:
    if not (found := _YEAR_LAST.match(written)):
        return {}
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    if year < 100:
        year = datetime.strptime(f"{year:02}", "%y").year
    readings: dict[Order, date | None] = {"day_first": _day(year, second, first)}
    if found[2] != "." or not readings["day_first"]:  # countries that use dots put the day first
        readings["month_first"] = _day(year, first, second)
    return {order: day for order, day in readings.items() if day}


def _day(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day) if _FIRST_YEAR <= year <= date.today().year + 1 else None
    return None


@lru_cache(10_000)
def _spelled_out(written: str) -> str | None:
    """Months by name, in any language. "Yesterday" and "3 May" name no date, since they lack the year."""
    if _SERIAL.fullmatch(written):
        return (date(1899, 12, 30) + timedelta(int(written))).isoformat()
    with suppress(ValueError):
        return iso_date(datetime.fromisoformat(written).date().isoformat())
    if not re.search(r"\d{4}", written):
        return None
    from dateparser.date import DateDataParser  # type: ignore[import-untyped]

    settings = {"PARSERS": ["timestamp", "absolute-time"], "REQUIRE_PARTS": ["month", "year"]}
    with suppress(ValueError, OverflowError):
        found = DateDataParser(settings=settings).get_date_data(written)
        if found.date_obj and found.date_obj.year >= _FIRST_YEAR:
            return f"{found.date_obj:%Y-%m}" if found.period == "month" else f"{found.date_obj:%Y-%m-%d}"
    return None
