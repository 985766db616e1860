"""Opening a user's file as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path
from typing import TextIO

from ml.errors import InputError
from ml.records import MAX_BODY_BYTES

MAX_LINE_CHARS = MAX_BODY_BYTES
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Excel and Notepad write, in order of preference


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None


def open_text(path: Path) -> TextIO:
    from charset_normalizer import from_bytes

    matches = from_bytes(_first_line_beyond_ascii(path), cp_isolation=_ENCODINGS, threshold=100)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index, default=None)
    if encoding is None:
        raise InputError(f'{path.name} is not readable text. Save it as "CSV UTF-8" or as an .xlsx workbook.')
    return path.open(encoding=encoding.replace("utf_8", "utf-8-sig"), errors="replace", newline="")


def _first_line_beyond_ascii(path: Path) -> bytes:
    """So that a large file never sits in memory."""
    with path.open("rb") as file:
        line = next(filterfalse(bytes.isascii, iter(lambda: file.readline(MAX_LINE_CHARS), b"")), b"text")
    return line + b"\0" * (len(line) % 2)  # in UTF-16, the line break's second byte


def read_text(path: Path, limit: int) -> str:
    with open_text(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{path.name} is longer than {limit:,} characters.")
    return text


def lines_of(file: TextIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARS:
            raise InputError(f"{name}, line {number} is longer than {MAX_LINE_CHARS:,} characters.")
        yield line.replace("\0", "")


def read_lines(path: Path) -> Iterator[str]:
    with reading(path), open_text(path) as file:
        yield from lines_of(file, path.name)
