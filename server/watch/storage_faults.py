"""Letting every process know that Watch cannot write to the database.

The sign is an empty file's date, since that can be set even when the disk is full.
"""

from contextlib import suppress
from pathlib import Path
from time import time

_MARKER = "watch-cannot-write"
_COUNTS_FOR = 10  # seconds; Watch tries again, and so renews the marker, more often than this


def record(home: Path) -> None:
    with suppress(OSError):
        (home / _MARKER).touch()


def is_recent(home: Path) -> bool:
    with suppress(OSError):
        return abs(time() - (home / _MARKER).stat().st_mtime) < _COUNTS_FOR
    return False
