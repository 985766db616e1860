"""Reading JSON of any size or JSON Lines, gzipped or not, one value at a time."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ijson

from ml.schema.inputs import MAX_HTML_CHARS
from ml.support.errors import InputError

# Longer than any page's markup or line of JSON Lines, far shorter than a feed.
PEEK_BYTES = 1_000_000


@contextmanager
def opened(path: Path) -> Iterator[tuple[io.BufferedIOBase, bytes]]:
    """The file's content, and its first bytes that are not blank. Faults in reading become InputError."""
    with path.open("rb") as file:
        is_zipped = file.read(2) == b"\x1f\x8b"
    try:
        with gzip.open(path) if is_zipped else path.open("rb") as stream:
            head = stream.read(PEEK_BYTES)
            stream.seek(len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0)
            yield stream, head.removeprefix(codecs.BOM_UTF8).lstrip()
    except (ijson.JSONError, EOFError, zlib.error, gzip.BadGzipFile, UnicodeError, RecursionError) as error:
        detail = str(error).partition("\n")[0][:100]
        raise InputError(f"The file is broken or cut short, or is not UTF-8 JSON ({detail}).") from None


def json_values(stream: io.BufferedIOBase, opening: bytes, lists: Sequence[str] = ()) -> Iterator[Any]:
    """Of an object too large to hold, the items of whichever of `lists` it has."""
    if not opening:
        raise InputError("The file is empty.")
    if opening.startswith(b"["):
        return _streamed(stream, "item")
    if _is_json(opening.partition(b"\n")[0]):
        return _lines(stream)
    if len(opening) < 0.99 * PEEK_BYTES:  # it is the whole file
        return _streamed(stream, "")
    for key in lists:
        if f'"{key}"'.encode() in opening:
            return _streamed(stream, f"{key}.item")
    raise InputError("The file is one large JSON object, and holds no list that Factlight reads.")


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
