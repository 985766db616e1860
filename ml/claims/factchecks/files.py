"""Reading a file of fact-checks: JSON of any size, JSON Lines or a web page, gzipped or not, or a sheet."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ijson

from ml.claims.factchecks.markup import structured_data
from ml.claims.factchecks.published import Published
from ml.claims.factchecks.shapes import checks_in
from ml.claims.factchecks.sheets import checks_in_sheet
from ml.schema.inputs import MAX_HTML_CHARS
from ml.support.errors import InputError

# Longer than any page's markup or line of JSON Lines, far shorter than a feed.
PEEK_BYTES = 1_000_000
_FEED_LISTS = ("dataFeedElement", "claims", "@graph")


def read_checks(path: Path, page_url: str | None = None) -> Iterator[Published]:
    """`page_url` stands in for the address that a page's own markup leaves out."""
    try:
        with _open(path) as stream:
            head = stream.read(PEEK_BYTES)
            stream.seek(len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0)
            opening = head.removeprefix(codecs.BOM_UTF8).lstrip()
            if opening.startswith(b"<"):
                yield from checks_on_page(stream.read(MAX_HTML_CHARS), page_url)
            elif opening[:1] in b"[{":
                for value in _values(stream, opening, len(head) < PEEK_BYTES):
                    yield from checks_in(value)
            else:
                yield from checks_in_sheet(path)
    except (ijson.JSONError, EOFError, zlib.error, gzip.BadGzipFile, UnicodeError, RecursionError) as error:
        detail = str(error).partition("\n")[0][:100]
        raise InputError(f"The file is broken or cut short, or is not UTF-8 JSON ({detail}).") from None


def checks_on_page(page: bytes, page_url: str | None) -> Iterator[Published]:
    """From a web page in UTF-8."""
    seen = set[str]()
    for value in structured_data(page, page_url):
        # Many pages give one check twice, as JSON-LD and as microdata.
        checks = [check for check in checks_in(value, page_url) if check.key not in seen]
        seen.update(check.key for check in checks)
        yield from checks


def _open(path: Path) -> io.BufferedIOBase:
    with path.open("rb") as file:
        is_zipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_zipped else path.open("rb")


def _values(stream: io.BufferedIOBase, opening: bytes, is_small: bool) -> Iterator[Any]:
    if not opening:
        raise InputError("The file is empty.")
    if opening.startswith(b"["):
        return _streamed(stream, "item")
    if _is_json(opening.partition(b"\n")[0]):
        return _lines(stream)
    if is_small:
        return _streamed(stream, "")
    for key in _FEED_LISTS:
        if f'"{key}"'.encode() in opening:
            return _streamed(stream, f"{key}.item")
    raise InputError("This is not a file of fact-checks: it holds no ClaimReview feed or list of claims.")


def _streamed(stream: io.BufferedIOBase, path: str) -> Iterator[Any]:
    yield from ijson.items(stream, path, multiple_values=True, use_float=True)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return False
    return True


def _lines(stream: io.BufferedIOBase) -> Iterator[Any]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_HTML_CHARS), b""), 1):
        if line.strip():
            try:
                yield json.loads(line)
            except ValueError:
                raise InputError(f"Line {number} is not UTF-8 JSON. The file may be cut short.") from None
