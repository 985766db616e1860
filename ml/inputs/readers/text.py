"""Plain text, pasted or in a .txt file: a chat, a table, a list of links, a message or an article."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from ml.inputs.chats.lines import is_chat, messages
from ml.inputs.messages import claim_in, links_in, message_rows, without_covering_lines
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.chat import chat_parts
from ml.inputs.tables.columns import KNOWN_HEADERS, Columns, link_columns, named_columns
from ml.inputs.tables.files import read_lines, read_text
from ml.inputs.tables.layout import SAMPLE_ROWS
from ml.inputs.tables.names import INVISIBLE, header_key, header_keys, is_link
from ml.inputs.tables.rows import table_rows
from ml.inputs.tables.table import Table, table_from_lines
from ml.schema.inputs import MAX_TEXT_CHARS
from ml.schema.parts import Part
from ml.schema.reasons import MIN_WORDS

_SHORTEST_LIST = 3  # fewer links beside some words are a message
_LONGEST_HEADING = 6  # words; a longer line in a list is a claim
_LONGEST_MESSAGE = 10  # lines
_HEADERS = frozenset(header_keys(KNOWN_HEADERS))
_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")
_HASHTAG = re.compile(r"#\w+\b(?![.:]\S)")  # and not a link that was commented out
_AROUND_A_LINK = f"<>[]\"'“”‘’{INVISIBLE}"
_HTML_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|[a-z][a-z\d]*[\s>])", re.IGNORECASE)


def read(file: File, context: Context) -> Iterator[Part | File]:
    yield from _listed(lambda: read_lines(file.path), file, context) or (
        Part({"id": file.name, **row}) for row in message_rows(read_text(file.path, MAX_TEXT_CHARS))
    )


def read_pasted(text: str, context: Context) -> Iterator[Part | File]:
    """As a .txt file is read, or as a page when it starts with a tag."""
    if _HTML_START.match(text):
        yield Part({"html": text})
    elif text.strip():
        listed = _listed(lambda: io.StringIO(text, newline=""), None, context)
        yield from listed or (Part({**row}) for row in message_rows(text))


def _listed(
    lines: Callable[[], Iterator[str]], file: File | None, context: Context
) -> Iterator[Part | File] | None:
    """A chat, a table (Excel saves those as .txt too) or a list of links; None for prose."""
    name, columns = file.name if file else "The pasted text", context.columns
    first = [line for line in islice(filter(str.strip, lines()), SAMPLE_ROWS) if not _is_comment(line)]
    if is_chat(first):
        return chat_parts(messages(lines()), file, context)
    table = table_from_lines(lines(), (*KNOWN_HEADERS, *filter(None, columns or ())), name)
    if _is_tabular(table, columns, first):
        return table_rows(table, columns)
    return _link_rows(lines(), name) if _is_list(first) else None


def _is_comment(line: str) -> bool:
    """A post may open with a hashtag, and then runs longer than a heading."""
    return line.startswith("#") and not (_HASHTAG.match(line) and len(line.split()) > _LONGEST_HEADING)


def _is_list(lines: list[str]) -> bool:
    """An article may quote a link or two, but a list has next to no prose."""
    prose = [line for line in lines if not _links_on(line)]
    only_links, noted = len(lines) - len(prose), sum(bool(_noted_links_on(line)) for line in lines)
    headed = any(header_key(line) in _HEADERS for line in prose)
    if max(only_links, noted) < _SHORTEST_LIST and not headed and claim_in("".join(prose)):
        return False
    words = sum(len(line.split()) for line in prose)
    if len(prose) == 1 and len(lines) <= _LONGEST_MESSAGE and words > _LONGEST_HEADING and links_in(prose[0]):
        return False  # a claim with its link, and further links below
    return bool((only_links and words <= 10 * only_links) or (noted and noted >= 0.75 * len(lines)))


def _is_tabular(table: Table, columns: Columns | None, lines: list[str]) -> bool:
    has_tabs = any("\t" in line for line in lines)
    one_list = len(lines) == 1 or all(len(_links_on(line)) > 1 for line in lines)
    if len(table.header) < 2 or (one_list and not has_tabs):
        return False
    named = columns or named_columns(table.header)
    if sum(name is not None for name in named) > 1 or (named.text and has_tabs):
        return True
    return any(2 * sum(map(is_link, table.column(name))) > len(table.sample) for name in link_columns(table))


def _links_on(line: str) -> list[str]:
    """The links of a line that holds nothing else."""
    bullet = _BULLET.match(line)
    words = re.split(r"\s+|[,;](?=https?://)", line[bullet.end() if bullet else 0 :].strip())
    links = [word.rstrip(",;").strip(_AROUND_A_LINK) for word in words]
    return links if all(map(is_link, links)) else []


def _noted_links_on(line: str) -> list[str]:
    """The links of a line that also holds a headline or a note."""
    return links_in(line) if len(line.split()) <= MIN_WORDS else []


def _link_rows(lines: Iterator[str], name: str) -> Iterator[Part]:
    started = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if _is_comment(line) or line.startswith("```"):
            continue
        if links := _links_on(line) or _noted_links_on(line):
            started = True
            yield from (Part({"url": link}) for link in links)
        elif len(line.split()) > _LONGEST_HEADING and claim_in(line):
            yield from (Part({"part": f"Line {number}", **row}) for row in message_rows(line))
        elif without_covering_lines(line) and (started or not _is_heading(line)):
            yield Part({"url": line[:200]}, error=f"{name}, line {number} is not a link.")


def _is_heading(line: str) -> bool:
    return header_key(line) in _HEADERS or ("//" not in line and " " in line)


READER = Reader({"text/plain": (".txt",)}, read)
