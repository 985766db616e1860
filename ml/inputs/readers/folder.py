"""Every file below a folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ml.inputs.chats.lines import is_chat
from ml.inputs.readers import page
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.tables.files import read_lines
from ml.support.errors import InputError

_LINES_THAT_TELL = 50
_TELEGRAM_EXPORT = re.compile(r"result\.json|messages\d*\.html")
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


def read(folder: File, context: Context) -> Iterator[File]:
    """In order of name, but chats first, so that an attachment is listed with its message."""
    paths = [path for path in folder.path.rglob("*") if _is_input(path, folder.path)]
    if not paths:
        raise InputError(f"{folder.name} holds no file that can be checked.")
    chats = set(filter(_may_be_chat, paths))
    paths.sort(key=lambda path: (path not in chats, path))
    for number, path in enumerate(paths):
        resolved = path.resolve()
        if context.claimed.isdisjoint((resolved, resolved.parent)):
            name = path.relative_to(folder.path).as_posix()
            # A chat takes its attachments with it, and so most of the time.
            yield folder.inner(path, name, number, len(chats if path in chats else paths))


def _may_be_chat(path: Path) -> bool:
    """WhatsApp names its export in the user's language, so a text's first lines have to tell."""
    if path.suffix.lower() == ".txt":
        with suppress(InputError):
            return is_chat(list(islice(read_lines(path), _LINES_THAT_TELL)))
    return bool(_TELEGRAM_EXPORT.fullmatch(path.name))


def _is_input(path: Path, folder: Path) -> bool:
    """Not hidden files, Excel's lock files, or the assets that a browser saves beside a page."""
    parts = path.relative_to(folder).parts
    beside_page = any(
        parent.name.endswith("_files") and parent.with_name(parent.name[:-6] + suffix).exists()
        for parent in path.parents[: len(parts) - 1]
        for suffix in page.READER.suffixes
    )
    skipped = beside_page or any(part.startswith((".", "~$")) or part in _SYSTEM_FILES for part in parts)
    return not skipped and path.is_file()


READER = Reader({"inode/directory": ()}, read)
