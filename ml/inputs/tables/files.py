"""Reading a user's file as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from w3lib.encoding import html_encoding, html_to_unicode

from ml.schema.inputs import MAX_BODY_BYTES, MAX_HTML_CHARS
from ml.support.errors import InputError

MAX_LINE_CHARS = MAX_BODY_BYTES
_HEAD_BYTES = 4_000_000
_JSON = "application/json; charset=utf-8"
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
def _opened(path: Path, is_json: bool) -> Iterator[TextIO]:
    with reading(path), path.open("rb") as file:
        head = file.read(_HEAD_BYTES).replace(b"<", b" ")  # only a page may declare its encoding in a tag
        encoding = html_encoding(_JSON if is_json else None, head, url=_ENGLISH_SITE)
        file.seek(0)
        yield TextIOWrapper(file, encoding, newline="")


def _within(text: str, limit: int, path: Path) -> str:
    if len(text) > limit:
        raise InputError(f"{path.name} is longer than {limit:,} characters.")
    return text.removeprefix("\ufeff")


def read_page(path: Path) -> str:
    """A saved page, decoded as a browser would."""
    with reading(path), path.open("rb") as file:
        _, page = html_to_unicode(None, file.read(4 * MAX_HTML_CHARS + 1), url=_ENGLISH_SITE)
    return _within(page, MAX_HTML_CHARS, path)


def read_text(path: Path, limit: int, is_json: bool = False) -> str:
    with _opened(path, is_json) as file:
        return _within(file.read(limit + 1), limit, path)


def read_lines(path: Path, is_json: bool = False) -> Iterator[str]:
    with _opened(path, is_json) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARS:
                raise InputError(f"{path.name}, line {number} is longer than {MAX_LINE_CHARS:,} characters.")
            yield line.replace("\0", "").removeprefix("\ufeff")
