"""Checking the links, files and corpus folders that a command or a Python caller names."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TypeAlias

from pydantic import ValidationError

from ml.accounts.shares import LinkedStory
from ml.corpora.folder import Corpus, CorpusArticle, to_story
from ml.inputs.parts import Context, read_parts
from ml.inputs.readers import MEDIA_SUFFIXES, SUFFIXES, reader_for
from ml.inputs.tables import is_link
from ml.inputs.tables.files import reading
from ml.inputs.tables.frames import frame_rows, is_frame, is_missing, without_missing
from ml.schema.inputs import ArticleInput
from ml.schema.parts import Part
from ml.schema.results import Result
from ml.schema.validation import describe
from ml.support.errors import InputError
from server.checking.articles import check, failed, judge, parse_row
from server.checking.parts import parts_or_reason, to_row
from server.checking.subjects import Subject
from server.reading import Page
from server.store.keys import story_key

Row: TypeAlias = ArticleInput | Subject | Result

# The first results come soon. Later chunks are larger, since a busy sharer's history is read once for each.
_FIRST_CHUNK, _LARGEST_CHUNK, _LARGEST_CHUNK_OF_PAGES = 20, 1_000, 100


class _Unlabelled(CorpusArticle):
    label: object = None  # type: ignore[assignment]


def open_input(name: str, posts: int, context: Context, is_one_of_many: bool = False) -> Iterator[Row]:
    """Reads the first row at once, so that a bad file is reported before any result is printed."""
    path = Path(name)
    if "://" in name or (not path.exists() and not _names_a_file(name) and is_link(name)):
        return iter([parse_row({"url": name})])
    if not path.exists():
        raise InputError(f"There is no file {name}. If it is a link, start it with https://.")
    with reading(path):
        reader = reader_for(path)
    if is_one_of_many and (reader is None or reader.origin):  # as in `check tips/*`, which must go on
        return map(to_row, parts_or_reason(path, context))
    rows = _path_rows(path, posts, context)
    return chain(list(islice(rows, 1)), rows)


def _names_a_file(name: str) -> bool:
    """example.com/report.pdf is a link, and tips/report.pdf is a file."""
    return name.lower().endswith(SUFFIXES) and not (name.lower().endswith(MEDIA_SUFFIXES) and "/" in name)


def given_rows(given: object, posts: int, context: Context) -> Iterator[Row]:
    """What a Python caller hands over. A string is a link or a text, and never opens a file."""
    if isinstance(given, Path):
        yield from _path_rows(given, posts, context)
    elif isinstance(given, Part):
        yield to_row(given)
    elif is_frame(given):
        yield from (parse_row(without_missing(row)) for row in frame_rows(given))
    elif isinstance(given, str) and "/" not in given and is_link(given) and _names_a_file(given):
        yield failed({}, "Only a Path opens a file. Give Path(...) instead of a string.")
    elif isinstance(given, str):
        yield parse_row({"url": given.strip()} if is_link(given) else {"text": given})
    elif isinstance(given, Mapping):
        yield parse_row(without_missing(given))
    else:
        yield parse_row({} if is_missing(given) else given)


def _path_rows(path: Path, posts: int, context: Context) -> Iterator[Row]:
    if Corpus.is_corpus(path):
        yield from _corpus_rows(Corpus(path), posts)
    else:
        yield from map(to_row, read_parts(path, context))


def _corpus_rows(corpus: Corpus, posts: int) -> Iterator[Row]:
    engagements = corpus.engagements_by_article() if posts else {}
    for place, line in corpus.lines("articles"):
        try:
            article = _Unlabelled.model_validate_json(line)
        except ValidationError as error:
            row = None
            with suppress(ValueError, RecursionError):
                row = json.loads(line)
            yield failed(row, f"{place}: {describe(error)}")
            continue
        story = to_story(corpus.name, article)
        dated = LinkedStory.of(story.url, story.title, story.published).published
        page = Page(
            story.url,
            story.title,
            story.text,
            published=datetime.fromtimestamp(dated, UTC) if dated else None,
        )
        yield Subject(story.id, page, engagements.get(story.id, ()), story_key(story.story))


def check_rows(rows: Iterable[Row], posts: int, with_text: bool = False) -> Iterator[list[Result]]:
    for _, alike in groupby(rows, key=lambda row: isinstance(row, Subject)):
        for chunk in _growing_chunks(alike):
            yield judge([row for row in chunk if isinstance(row, Subject)], posts, with_text) or check(
                [row for row in chunk if not isinstance(row, Subject)], posts, with_text
            )


def _growing_chunks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    size = _FIRST_CHUNK
    while chunk := list(islice(rows, size)):
        yield chunk
        has_pages = any(isinstance(row, ArticleInput) and not row.text for row in chunk)
        size = min(10 * size, _LARGEST_CHUNK_OF_PAGES if has_pages else _LARGEST_CHUNK)
