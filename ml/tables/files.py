"""Reading a user's file as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from w3lib.encoding import html_encoding

from ml.errors import InputError
from ml.records import MAX_BODY_BYTES

MAX_LINE_CHARS = MAX_BODY_BYTES
_HEAD_BYTES = 4_000_000
_ENGLISH_SITE = "https://example.uk"  # has w3lib expect Windows-1252 of what is not Unicode


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    except UnicodeError:
        raise InputError(
            f"{path.name} is not text, or its encoding is mixed or unusual. Save it as UTF-8."
        ) from None


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    with reading(path), path.open("rb") as file:
        encoding = html_encoding(None, file.read(_HEAD_BYTES), url=_ENGLISH_SITE)
        file.seek(0)
        yield TextIOWrapper(file, encoding, newline="")


def read_text(path: Path, limit: int) -> str:
    with _opened(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{path.name} is longer than {limit:,} characters.")
    return text.removeprefix("\ufeff")


def read_lines(path: Path) -> Iterator[str]:
    with _opened(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARS:
                raise InputError(f"{path.name}, line {number} is longer than {MAX_LINE_CHARS:,} characters.")
            yield line.replace("\0", "").removeprefix("\ufeff")
