"""Fact-checks in a CSV file or a spreadsheet, one a row."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ml.claims.factchecks.published import Published
from ml.claims.factchecks.shapes import checks_in
from ml.support.errors import InputError

# Each field's headers, the likeliest first.
_HEADERS = {
    "claim": ("claim", "claim reviewed", "claim text", "statement"),
    "rating": ("rating", "verdict", "our verdict", "ruling", "textual rating", "label"),
    "publisher": ("publisher", "fact checker", "checker", "checked by", "organisation", "organization"),
    "url": ("fact check url", "review url", "check url", "our url", "fact check", "url", "link"),
    "date": ("date", "review date", "date published", "published", "date checked"),
    "title": ("title", "headline"),
    "subtitle": ("subtitle",),
    "id": ("id",),
    "explanation": ("explanation", "why"),
    "language": ("language",),
    "appearance_urls": ("appearance urls", "appearance url", "appearances", "appearance", "claim url"),
}


def checks_in_sheet(path: Path) -> Iterator[Published]:
    from ml.inputs.tables import header_key, read_table

    table = read_table(path, chain(*_HEADERS.values()))
    places = {header_key(name): place for place, name in enumerate(table.header)}
    columns = {
        field: places[keys[0]]
        for field, names in _HEADERS.items()
        if (keys := [key for key in map(header_key, names) if key in places])
    }
    if "claim" not in columns:
        raise InputError("This is not a file of fact-checks: it is not UTF-8 JSON, and has no claim column.")
    for number, cells in table.rows:
        # After a stray comma, the rating would be read from the wrong cell.
        if len(cells) > len(table.header):
            raise InputError(
                f"Line {number} has more cells than the header. Put its claim in quotation marks."
            )
        row = {field: str(cells[place]) for field, place in columns.items() if cells[place]}
        yield from checks_in({"claim": "", **row})
