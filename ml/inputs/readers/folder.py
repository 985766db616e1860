"""Every file below a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from ml.inputs.readers import page
from ml.inputs.readers.base import Context, File, Reader
from ml.support.errors import InputError

_CHAT_EXPORT = re.compile(r"(?i)(?:_chat|.*whatsapp.*)\.txt|result\.json|messages\d*\.html")
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


def read(folder: File, context: Context) -> Iterator[File]:
    """In order of name, but chats first, so that an attachment is listed with its message."""
    paths = [path for path in folder.path.rglob("*") if _is_input(path, folder.path)]
    if not paths:
        raise InputError(f"{folder.name} holds no file that can be checked.")
    paths.sort(key=lambda path: (not _CHAT_EXPORT.fullmatch(path.name), path))
    for number, path in enumerate(paths):
        resolved = path.resolve()
        if context.claimed.isdisjoint((resolved, resolved.parent)):
            file = folder.inner(path, path.relative_to(folder.path).as_posix(), number, len(paths))
            # A chat takes its attachments with it, and so most of the time.
            yield (
                file._replace(span=(file.span[0], folder.span[1]))
                if _CHAT_EXPORT.fullmatch(path.name)
                else file
            )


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
