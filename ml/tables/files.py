"""Opening a user's file as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ml.errors import InputError
from ml.records import MAX_BODY_BYTES

MAX_LINE_CHARS = MAX_BODY_BYTES


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None


def open_text(path: Path) -> TextIO:
    from charset_normalizer import from_bytes

    # These are the encodings that Excel and Notepad write.
    match = from_bytes(_telling_block(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None or "\0" in str(match)[:1000]:
        raise InputError(f'{path.name} is not readable text. Save it as "CSV UTF-8" or as an .xlsx workbook.')
    return path.open(encoding=match.encoding.replace("utf_8", "utf-8-sig"), errors="replace", newline="")


def _telling_block(path: Path) -> bytes:
    """The first block beyond ASCII, ending on a whole character; a large file never sits in memory."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(65_536), b"")
        block = next((block for block in blocks if not block.isascii() or b"\0" in block[:1000]), b"text")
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
        yield line


def read_lines(path: Path) -> Iterator[str]:
    with reading(path), open_text(path) as file:
        yield from lines_of(file, path.name)
