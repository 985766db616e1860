"""Files, folders and pasted text as articles to check."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import orjson

from ml.display import counted
from ml.errors import InputError
from ml.readable import MIN_WORDS
from ml.records import MAX_BODY_BYTES, MAX_TEXT_CHARS
from ml.tables.columns import KNOWN_HEADERS, Columns, link_columns, named_columns
from ml.tables.files import read_lines, read_page, read_text, reading
from ml.tables.layout import SAMPLE_ROWS
from ml.tables.names import INVISIBLE, header_key, header_keys, is_link, listed
from ml.tables.rows import InputRow, Note, ignore, json_line_rows, json_row, table_rows
from ml.tables.table import Table, read_table, table_from_lines

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
SUFFIXES = (*TABLE_SUFFIXES, *_PAGE_SUFFIXES, ".jsonl", ".ndjson", ".json", ".txt")

_LONGEST_HEADLINE = 200
_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")
_AROUND_A_LINK = f"<>[]\"'“”‘’{INVISIBLE}"
_LINK_IN_LINE = re.compile(r'https?://[^\s<>"]+')
_HTML_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|[a-z][a-z\d]*[\s>])", re.IGNORECASE)


def read_inputs(path: Path | str, columns: Columns | None = None, note: Note = ignore) -> Iterator[InputRow]:
    """A bad row, or a bad file in a folder, comes with its error; a bad file by itself raises InputError."""
    path = Path(path)
    with reading(path):
        yield from (_folder_rows if path.is_dir() else _file_rows)(path, columns, note)


def parse_pasted(text: str) -> list[InputRow]:
    """Links, cells copied from a spreadsheet, a page's HTML or one article."""
    if not text.strip():
        return []
    if _HTML_START.match(text):
        return [InputRow({"html": text}, {})]
    rows = _listed_rows(lambda: io.StringIO(text, newline=""), "The pasted text", None)
    return [InputRow(_article(text), {})] if rows is None else list(rows)


def _folder_rows(folder: Path, columns: Columns | None, note: Note) -> Iterator[InputRow]:
    files = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if _is_input(p, folder)}
    readable = {name: path for name, path in files.items() if path.suffix.lower() in SUFFIXES}
    skipped = [name for name in files if name not in readable]
    passed_over = (
        f"Skipped {counted(len(skipped), 'file')} of another kind: {listed(skipped)}." if skipped else ""
    )
    if not readable:
        kinds = ", ".join(SUFFIXES)
        raise InputError(f"{folder} holds no file that can be checked ({kinds}). {passed_over}".strip())
    if skipped:
        note(passed_over)
    for name, path in readable.items():
        try:
            with reading(path):
                yield from _file_rows(path, columns, note, name)
        except InputError as error:
            yield InputRow({"id": name}, {}, str(error))


def _is_input(path: Path, folder: Path) -> bool:
    """Not hidden files, Excel's lock files, or the assets that a browser saves beside a page."""
    parts = path.relative_to(folder).parts
    beside_page = any(
        parent.name.endswith("_files") and parent.with_name(parent.name[:-6] + suffix).exists()
        for parent in path.parents[: len(parts) - 1]
        for suffix in _PAGE_SUFFIXES
    )
    skipped = beside_page or any(part.startswith((".", "~$")) for part in parts)
    return not skipped and path.is_file()


def _file_rows(
    path: Path, columns: Columns | None, note: Note, name: str | None = None
) -> Iterator[InputRow]:
    name, suffix = name or path.name, path.suffix.lower()
    if path.stat().st_size == 0:
        raise InputError(f"{name} is empty.")
    if suffix in TABLE_SUFFIXES:
        table = read_table(path, (*KNOWN_HEADERS, *filter(None, columns or ())))
        yield from table_rows(table, columns, note)
    elif suffix in (".jsonl", ".ndjson"):
        yield from json_line_rows(read_lines(path, is_json=True), name)
    elif suffix == ".json":
        yield from _json_rows(path)
    elif suffix in _PAGE_SUFFIXES:
        yield InputRow({"id": name, "html": read_page(path)}, {})
    elif suffix == ".txt":
        rows = _listed_rows(lambda: read_lines(path), name, columns)
        yield from rows or [InputRow({"id": name, **_article(read_text(path, MAX_TEXT_CHARS))}, {})]
    else:
        raise InputError(f"{name} is not a kind of file that can be checked ({', '.join(SUFFIXES)}).")


def _json_rows(path: Path) -> Iterator[InputRow]:
    try:
        value = orjson.loads(read_text(path, MAX_BODY_BYTES, is_json=True))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{path.name} is not valid JSON: {error}. With one object a line, name it .jsonl."
        ) from None
    items = value.get("articles", [value]) if isinstance(value, dict) else value
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        yield json_row(item, f"{path.name}, item {number}")


def _listed_rows(
    lines: Callable[[], Iterator[str]], name: str, columns: Columns | None
) -> Iterator[InputRow] | None:
    """Plain text as a table (Excel saves those as .txt too) or a list of links; None when it is prose."""
    table = table_from_lines(lines(), (*KNOWN_HEADERS, *filter(None, columns or ())), name)
    first = [line for line in islice(filter(str.strip, lines()), SAMPLE_ROWS) if not line.startswith("#")]
    only_links = sum(bool(_links_on(line)) for line in first)
    if _is_tabular(table, columns, first):
        return table_rows(table, columns)
    # An article may quote a link or two, but a list has next to no prose.
    prose = sum(len(line.split()) for line in first if not _links_on(line))
    noted = sum(bool(_noted_links_on(line)) for line in first)
    if (only_links and prose <= 10 * only_links) or (noted and noted >= 0.75 * len(first)):
        return _link_rows(lines(), name)
    return None


def _is_tabular(table: Table, columns: Columns | None, lines: list[str]) -> bool:
    has_tabs = any("\t" in line for line in lines)
    if len(table.header) < 2 or (not has_tabs and all(len(_links_on(line)) > 1 for line in lines)):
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
    found = _LINK_IN_LINE.findall(line) if len(line.split()) <= MIN_WORDS else []
    return [link.rstrip(_AROUND_A_LINK + (".,;" if "(" in link else ".,;)")) for link in found]


def _link_rows(lines: Iterator[str], name: str) -> Iterator[InputRow]:
    started = False
    for number, line in enumerate(lines, 1):
        if links := _links_on(line) or (not line.lstrip().startswith("#") and _noted_links_on(line)):
            started = True
            yield from (InputRow({"url": link}, {}) for link in links)
        elif (
            (line := line.strip())
            and not line.startswith(("#", "```"))
            and (started or not _is_heading(line))
        ):
            yield InputRow({"url": line[:200]}, {}, f"{name}, line {number} is not a link.")


def _is_heading(line: str) -> bool:
    return header_key(line) in header_keys(KNOWN_HEADERS) or ("//" not in line and " " in line)


def _article(text: str) -> dict[str, str]:
    """A link on the first line is the article's own."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    first, _, rest = text.partition("\n")
    return {"url": first.strip(), **_headed(rest.strip())} if rest and is_link(first) else _headed(text)


def _headed(text: str) -> dict[str, str]:
    """A short first line that is no sentence is the headline."""
    first, _, rest = text.partition("\n")
    wrapped = rest[:1].islower() or (rest[:1] != "\n" and max(map(len, rest.split("\n"))) <= 100)
    if rest and len(first) <= _LONGEST_HEADLINE and not first.rstrip().endswith((".", ",")) and not wrapped:
        return {"title": first.strip(), "text": rest.strip()}
    return {"text": text}
