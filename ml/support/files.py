"""Writing a file so that a failure leaves the old one whole."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty draft beside `path`, which takes its place only if the block ends well."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.touch(mode, exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
