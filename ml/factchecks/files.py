"""Reading a file of fact-checks: JSON of any size, JSON Lines, or a web page, gzipped or not."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ijson
import lxml.html

from ml.errors import InputError
from ml.factchecks.published import Published
from ml.factchecks.shapes import checks_in
from ml.records import MAX_HTML_CHARS

# Longer than any page's markup or line of JSON Lines, far shorter than a feed.
PEEK_BYTES = 1_000_000
_FEED_LISTS = ("dataFeedElement", "claims", "@graph")


def read_checks(path: Path, page_url: str | None = None) -> Iterator[Published]:
    try:
        with _open(path) as stream:
            for value in _values(stream):
                yield from checks_in(value, page_url)
    except (ijson.JSONError, EOFError, zlib.error, gzip.BadGzipFile, UnicodeError, RecursionError) as error:
        detail = str(error).partition("\n")[0][:100]
        raise InputError(f"The file is broken or cut short, or is not UTF-8 JSON ({detail}).") from None


def _open(path: Path) -> io.BufferedIOBase:
    with path.open("rb") as file:
        is_zipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_zipped else path.open("rb")


def _values(stream: io.BufferedIOBase) -> Iterator[Any]:
    head = stream.read(PEEK_BYTES)
    start = len(head) - len(head.removeprefix(codecs.BOM_UTF8))
    stream.seek(start)
    opening = head[start:].lstrip()
    if opening.startswith(b"<"):
        return _json_ld(stream.read(MAX_HTML_CHARS))
    if opening.startswith(b"["):
        return iter(ijson.items(stream, "item", multiple_values=True, use_float=True))
    if _is_json(opening.partition(b"\n")[0]):
        return _lines(stream)
    if len(head) < PEEK_BYTES:
        return iter(ijson.items(stream, "", multiple_values=True, use_float=True))
    for key in _FEED_LISTS:
        if f'"{key}"'.encode() in head:
            return iter(ijson.items(stream, f"{key}.item", multiple_values=True, use_float=True))
    raise InputError("This is not a file of fact-checks: it holds no ClaimReview feed or list of claims.")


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


def _json_ld(page: bytes) -> Iterator[Any]:
    tree = lxml.html.document_fromstring(b"<html>" + page, lxml.html.HTMLParser(encoding="utf-8"))
    for script in tree.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            try:
                # Hand-written markup often has raw line breaks inside its strings.
                yield json.loads(script.text or "", strict=False)
            except ValueError:
                continue  # a page has many scripts, and one about something else may be broken
