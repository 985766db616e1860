"""What a new batch is made from."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count, islice
from pathlib import Path

from desktop.batch import format
from desktop.progress import Progress
from desktop.wording import left_out
from ml.inputs.parts import Context, read_parts
from ml.inputs.readers import TABLE_SUFFIXES
from ml.inputs.tables import KNOWN_HEADERS, Columns, guess_columns, read_table
from ml.schema.parts import Part, Tally

PREVIEW_ROWS = 30
_NOT_YET_READ = "(Its words are read when you press Check)"


@dataclass(frozen=True)
class Source:
    """A file or folder, or else pasted text."""

    path: Path | None = None
    text: str = ""
    columns: Columns | None = None  # None: as `factlight check` takes them

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Pasted"

    def rows(self, context: Context) -> Iterator[Part]:
        if self.path and any(self.path.glob("engagements.jsonl*")):
            raise ValueError(f"{self.name} is a corpus, whose posts only `factlight check` can read.")
        context.columns = self.columns
        return read_parts(self.path or self.text, context)


@dataclass
class Preview:
    header: list[str] = field(default_factory=list)  # empty where there are no columns to choose
    columns: Columns = field(default_factory=Columns)
    rows: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was read, and what was passed over
    fault: str = ""


def preview(source: Source) -> Preview:
    """A table whose columns are ambiguous still gives its header, so that the user can choose."""
    found = Preview()
    context = Context(note=found.notes.append, delegate=lambda _: [Part({"text": _NOT_YET_READ})])
    try:
        if source.path and source.path.suffix.lower() in TABLE_SUFFIXES and source.path.is_file():
            table = read_table(source.path, (*KNOWN_HEADERS, *filter(None, source.columns or ())))
            found.header, found.columns = table.header, source.columns or guess_columns(table)
        found.rows = list(islice(source.rows(context), PREVIEW_ROWS))
        if len(found.rows) < PREVIEW_ROWS and (remark := left_out(context.tally)):
            found.notes.append(remark)
    except ValueError as error:
        found.fault = str(error)
    return found


def create_batch(
    folder: Path,
    sources: Sequence[Source],
    progress: Progress,
    read_media: Callable[[Path], Iterable[Part]] | None = None,
) -> Path:
    """`read_media` takes the pictures, PDFs and recordings, also those in folders and zip files."""
    context = Context(progress=lambda _, message: progress.say(message), thumbnails=True, delegate=read_media)
    name = sources[0].name + (f" and {len(sources) - 1} more" if len(sources) > 1 else "")
    rows = progress.count(row for source in sources for row in source.rows(context))
    return save_new(folder, name, rows, context.tally)


def save_new(folder: Path, name: str, rows: Iterable[Part], tally: Tally | None = None) -> Path:
    stem = re.sub(r"[^\w-]+", " ", Path(name).stem).strip()[:40]
    folder.mkdir(mode=0o700, exist_ok=True)
    stem += f" {datetime.now():%Y-%m-%d %H.%M.%S}"
    paths = (folder / f"{stem}{f' ({copy})' if copy else ''}{format.SUFFIX}" for copy in count())
    path = next(path for path in paths if not path.exists())
    format.create(path, name, rows, tally)
    return path
