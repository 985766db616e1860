"""The one way in: whatever a user hands over becomes parts to check."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ml.inputs.readers import archive, folder, reader_for
from ml.inputs.readers.base import Context, File
from ml.inputs.readers.text import read_pasted
from ml.inputs.tables.files import reading
from ml.schema.parts import Part
from ml.support.errors import InputError

__all__ = ["Context", "read_parts"]

_KINDS = "pictures, PDFs, recordings, chats, tables, saved pages and text"


def read_parts(given: Path | str, context: Context | None = None) -> Iterator[Part]:
    """The parts of a file, a folder or pasted text. A string never opens a file.

    What cannot be read is a part with an `error`, so that the rest goes on. Only a table, a text or a zip
    file that is given by itself raises `InputError`. The counts are in `context.tally` afterwards.
    """
    context = context or Context()
    context.claimed.clear()
    if isinstance(given, Path):
        parts = _read(File(given, given.name or str(given)), context)
    else:
        parts = _expanded(read_pasted(given, context), context)
    for part in parts:
        context.tally.parts += 1
        context.tally.unread += part.error is not None
        yield part


def _read(file: File, context: Context) -> Iterator[Part]:
    with reading(file.path):
        is_empty = not file.path.is_dir() and file.path.stat().st_size == 0
        reader = reader_for(file.path)
        if is_empty and not (reader and reader.origin):
            raise InputError(f"{file.name} is empty.")
        if reader is None:
            raise InputError(f"{file.name} is not a kind of file that can be checked. Those are {_KINDS}.")
        context.progress(file.at(0), f"Reading {file.name}")
        if not reader.origin:
            if context.max_text_bytes and reader not in (archive.READER, folder.READER):
                _refuse_if_larger(file, context.max_text_bytes)
            yield from _expanded(reader.read(file, context), context)
            return
    named = {"id": file.name, "origin": reader.origin} | ({"part": file.part} if file.part else {})
    try:
        if is_empty:
            raise InputError(f"{file.name} is empty.")
        found = context.delegate(file.path) if context.delegate else reader.read(file, context)
        for part in _expanded(found, context):
            part.article = part.article | named
            yield part
    except InputError as error:
        yield Part(named, error=str(error))


def _refuse_if_larger(file: File, limit: int) -> None:
    size = file.path.stat().st_size
    with suppress(BadZipFile, NotImplementedError), ZipFile(file.path) as workbook:
        size = sum(member.file_size for member in workbook.infolist())
    if size > limit:
        raise InputError(
            f"{file.name} holds more than {limit // 1_000_000} MB of text. "
            "Use “factlight desktop” or “factlight check” for it."
        )


def _expanded(found: Iterable[Part | File], context: Context) -> Iterator[Part]:
    for item in found:
        if isinstance(item, Part):
            yield item
        else:
            try:
                yield from _read(item, context)
            except InputError as error:
                yield Part({"id": item.name} | ({"part": item.part} if item.part else {}), error=str(error))
