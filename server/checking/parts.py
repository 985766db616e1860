"""Reading whatever a user handed over into parts, and checking them. Nothing is stored."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from ml.inputs.language import detect_language
from ml.inputs.parts import Context, read_parts
from ml.inputs.tables.rows import Note, ignore
from ml.schema.inputs import DEFAULT_POSTS, MAX_BODY_BYTES, ArticleInput
from ml.schema.parts import Part, Reading
from ml.schema.reasons import FAILED
from ml.schema.results import Result
from ml.support.errors import InputError
from server.checking import speech_model
from server.checking.articles import check, failed, parse_row
from server.database.connection import chunks

MAX_PARTS = 10_000
_CHUNK = 50
_READING_SHARE = 0.7  # of the progress bar, when checking follows

Progress = Callable[[float, str], None]


def reading_context(note: Note = ignore) -> Context:
    return Context(note=note, speech_model=speech_model.model_folder())


def to_row(part: Part) -> ArticleInput | Result:
    """The article to check, or the result that says why the part could not be read."""
    if part.error is None:
        return parse_row(part.article)
    result = failed(part.article, part.error)
    named = parse_row({key: part.article.get(key) for key in ("part", "origin", "notes")})
    result.part, result.origin, result.notes = named.part, named.origin, named.notes or []
    result.reason, result.reason_code = part.error, FAILED.code
    return result


def read(
    given: Sequence[Path | str], thumbnails: bool = False, progress: Progress = lambda *_: None
) -> Reading:
    """A file that cannot be read is one part with an `error`, so that the others go on."""
    reading = Reading()
    context = reading_context(reading.notes.append)
    context.thumbnails, context.tally = thumbnails, reading.tally
    context.max_text_bytes = MAX_BODY_BYTES
    for number, one in enumerate(given):
        context.progress = partial(_report_one_of, progress, number, len(given))
        reading.parts += islice(parts_or_reason(one, context), MAX_PARTS + 1 - len(reading.parts))
        if len(reading.parts) > MAX_PARTS:
            raise InputError(
                f"This holds more than {MAX_PARTS:,} things to check. "
                "Use “factlight desktop” or “factlight check” for it."
            )
    for part in reading.parts:
        if isinstance(text := part.article.get("text"), str):
            part.language = part.language or detect_language(text)
    return reading


def _report_one_of(progress: Progress, number: int, count: int, done: float, message: str) -> None:
    progress((number + done) / count, message)


def parts_or_reason(given: Path | str, context: Context) -> Iterator[Part]:
    try:
        yield from read_parts(given, context)
    except InputError as error:
        context.tally.parts += 1
        context.tally.unread += 1
        yield Part({"id": given.name} if isinstance(given, Path) else {}, error=str(error))


def read_and_check(
    given: Sequence[Path | str],
    thumbnails: bool = False,
    progress: Progress = lambda *_: None,
    posts: int = DEFAULT_POSTS,
) -> Reading:
    reading = read(given, thumbnails, lambda done, message: progress(_READING_SHARE * done, message))
    for chunk in chunks(reading.parts, _CHUNK):
        done, count = len(reading.results), len(reading.parts)
        progress(_READING_SHARE + (1 - _READING_SHARE) * done / count, f"Checked {done:,} of {count:,}")
        reading.results += check([to_row(part) for part in chunk], posts, with_text=True)
    return reading
