"""Opening a user's file as text."""

from collections.abc import Iterator
from contextlib import contextmanager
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

    matches = from_bytes(_telling_block(path), cp_isolation=_ENCODINGS, threshold=100)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or str(match).count("\0", 0, 1000) > 20:
        raise InputError(f'{path.name} is not readable text. Save it as "CSV UTF-8" or as an .xlsx workbook.')
    return path.open(encoding=match.encoding.replace("utf_8", "utf-8-sig"), errors="replace", newline="")


def _telling_block(path: Path) -> bytes:
    """The first block beyond ASCII, ending on a whole character; a large file never sits in memory."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(65_536), b"")
        block = next((b for b in blocks if not b.isascii() or b.count(0, 0, 1000) > 20), b"text")
        while block[-1] > 127 and len(block) < 100_000 and (more := file.read(2)):
            block += more
        return block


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
