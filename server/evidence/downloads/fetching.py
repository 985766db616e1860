"""Importing several lists or feeds in one go, and bringing the tallies after them."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.database.connection import db
from server.evidence.downloads.download import Progress
from server.evidence.downloads.feeds import CLAIM_REVIEW, NEWS
from server.store.rulings import refresh_all

# CRED-1 takes in the Iffy Index, so fetching that too would show one opinion twice.
DEFAULT_LISTS = ("lin", "cred1")


def import_each(
    origins: Sequence[str],
    import_one: Callable[[str, Progress], str],
    progress: Progress,
    say: Callable[[str], None],
) -> None:
    """One that fails does not stop the rest; the failures are raised together at the end."""
    failures = []
    try:
        for number, origin in enumerate(origins):
            try:
                say(import_one(origin, _part(progress, number, len(origins))))
            except InputError as error:
                db.session.rollback()
                failures.append(f"{_label(origin)}: {error}")
    finally:
        # Also after a cancel, since what came before it is in use.
        db.session.rollback()
        refresh_all()
    if failures:
        raise InputError(" ".join(failures))


def files_in(origins: Iterable[str], *patterns: str, preferred: str | None = None) -> list[str]:
    """A folder stands for the matching files below it: only the `preferred` ones, if it has any."""
    found = []
    for origin in origins:
        if "://" in origin or not Path(origin).is_dir():
            found.append(origin)
        elif files := (preferred and _below(origin, [preferred])) or _below(origin, patterns):
            found += files
        else:
            raise InputError(f"{origin} holds no {' or '.join(patterns)} file.")
    return found


def _below(folder: str, patterns: Iterable[str]) -> list[str]:
    return sorted(str(path) for pattern in patterns for path in Path(folder).rglob(pattern))


def _part(progress: Progress, number: int, total: int) -> Progress:
    return lambda done, message: progress((number + done) / total, message)


def _label(origin: str) -> str:
    if origin in PUBLISHERS:
        return PUBLISHERS[origin].title
    names = {CLAIM_REVIEW: "The fact-check feed", NEWS: "The news feeds"}
    return names.get(origin) or Path(origin.partition("?")[0]).name
