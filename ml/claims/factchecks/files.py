"""Reading a file of fact-checks: JSON of any size, JSON Lines or a web page, gzipped or not, or a sheet."""

from collections.abc import Iterator
from pathlib import Path

from ml.claims.factchecks.json_files import json_values, opened
from ml.claims.factchecks.markup import structured_data
from ml.claims.factchecks.published import Published
from ml.claims.factchecks.shapes import checks_in
from ml.claims.factchecks.sheets import checks_in_sheet
from ml.schema.inputs import MAX_HTML_CHARS

_FEED_LISTS = ("dataFeedElement", "claims", "@graph")


def read_checks(path: Path, page_url: str | None = None) -> Iterator[Published]:
    """`page_url` stands in for the address that a page's own markup leaves out."""
    with opened(path) as (stream, opening):
        if opening.startswith(b"<"):
            yield from checks_on_page(stream.read(MAX_HTML_CHARS), page_url)
        elif opening[:1] in b"[{":
            for value in json_values(stream, opening, _FEED_LISTS):
                yield from checks_in(value)
        else:
            yield from checks_in_sheet(path)


def checks_on_page(page: bytes, page_url: str | None) -> Iterator[Published]:
    """From a web page in UTF-8."""
    seen = set[str]()
    for value in structured_data(page, page_url):
        # Many pages give one check twice, as JSON-LD and as microdata.
        checks = [check for check in checks_in(value, page_url) if check.key not in seen]
        seen.update(check.key for check in checks)
        yield from checks
