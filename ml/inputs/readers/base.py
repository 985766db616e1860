"""What a reader is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ml.inputs.tables.columns import Columns
from ml.inputs.tables.rows import Note, ignore
from ml.schema.parts import Part, Tally
from ml.schema.values import Origin


@dataclass
class Context:
    """The caller's choices, and the running counts, for one or more inputs."""

    columns: Columns | None = None  # of a table; guessed if None
    note: Note = ignore
    progress: Callable[[float, str], None] = lambda fraction, message: None  # may raise, to cancel
    thumbnails: bool = False
    speech_model: Path | None = None  # the folder that holds Whisper
    delegate: Callable[[Path], Iterable[Part]] | None = None  # reads pictures, PDFs and recordings instead
    max_text_bytes: int | None = None  # of a table, text or chat, which are parsed in this process
    tally: Tally = field(default_factory=Tally)
    claimed: set[Path] = field(default_factory=set)  # a chat's own files, which its folder must not repeat


class File(NamedTuple):
    path: Path
    name: str  # as the user knows it
    part: str | None = None  # which message of a chat it came with
    span: tuple[float, float] = (0, 1)  # its share of the progress bar
    archives: int = 0  # how many zip files it lies within

    def inner(self, path: Path, name: str, number: int, count: int) -> "File":
        """One of the `count` files that this one holds."""
        span = (self.at(number / count), self.at((number + 1) / count))
        return self._replace(path=path, name=name, span=span)

    def at(self, fraction: float) -> float:
        return self.span[0] + fraction * (self.span[1] - self.span[0])


class Reader(NamedTuple):
    """`read` yields parts, and any files within, which go to their own readers. It may raise `InputError`."""

    media_types: Mapping[str, tuple[str, ...]]  # each with its usual suffixes
    read: Callable[[File, Context], Iterator[Part | File]]
    origin: Origin | None = None  # set by those that decode pictures or sound

    @property
    def suffixes(self) -> tuple[str, ...]:
        return tuple(suffix for suffixes in self.media_types.values() for suffix in suffixes)
