"""Factlight from Python. It uses the same data folder and settings as the command, and starts no server."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ml.corpora.story import Story
from ml.inputs.tables import result_row
from ml.inputs.tables.frames import is_frame
from ml.schema.inputs import DEFAULT_POSTS, MAX_BATCH, MAX_POSTS
from ml.schema.parts import Part, Reading
from ml.schema.results import AccountResult, Result
from ml.support.errors import InputError
from server.checking import parts
from server.checking.accounts import look_up_accounts
from server.checking.groups import grouped
from server.checking.inputs import check_rows, given_rows
from server.cli._refitting import refit_if_outdated
from server.database.connection import chunks, db
from server.home import open_home
from server.settings import Settings

if TYPE_CHECKING:
    from ml.research.evaluation.evaluating import evaluate
    from ml.research.evaluation.recipe import Recipe

__all__ = [
    "AccountResult",
    "InputError",
    "Part",
    "Reading",
    "Recipe",
    "Result",
    "Story",
    "accounts",
    "check",
    "evaluate",
    "read",
    "result_row",
]

# These bring in scikit-learn, which checking does not wait for.
_ON_FIRST_USE = {"evaluate": "ml.research.evaluation.evaluating", "Recipe": "ml.research.evaluation.recipe"}

Row = str | Path | Mapping[str, Any] | Part


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'factlight' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def check(rows: Row | Iterable[Row], *, posts: int = DEFAULT_POSTS, groups: bool = False) -> list[Result]:
    """Check articles, as `factlight check` does. Nothing is stored.

    `rows` holds links, texts, dicts with the keys of `POST check`, parts, or paths of files and folders.
    A DataFrame gives one result for each of its rows. Only a `Path` opens a file.
    `posts` is how many of each article's first posts to use.
    With `groups`, the results of one story get the same `group`.
    A bad row gets a result with an `error`, and a file that cannot be read raises `InputError`.
    """
    if not 0 <= posts <= MAX_POSTS:
        raise InputError(f"posts must be from 0 to {MAX_POSTS}.")
    given: Iterable[object] = (
        [rows] if isinstance(rows, str | Path | Mapping | Part) or is_frame(rows) else rows
    )
    with _home():
        refit_if_outdated()
        context = parts.reading_context()
        opened = chain.from_iterable(given_rows(row, posts, context) for row in given)
        results = chain.from_iterable(check_rows(opened, posts, with_text=groups))
        return grouped(results)[0] if groups else list(results)


def read(given: str | Path | Iterable[str | Path]) -> Reading:
    """Split files, folders and pasted text into parts, as the check page does, without checking them.

    `parts` can be corrected and given to `check`. `tally` counts what could not be read or was left out.
    """
    with _home():
        return parts.read([given] if isinstance(given, str | Path) else list(given))


def accounts(refs: str | Iterable[str], *, stories: bool = False) -> list[AccountResult]:
    """Look up badges, as `factlight account` does.

    `refs` holds references such as "bluesky:someone.bsky.social", or links to profiles.
    With `stories`, each result lists the stories behind its badge.
    """
    asked = [refs] if isinstance(refs, str) else refs
    with _home():
        return [result for some in chunks(asked, MAX_BATCH) for result in look_up_accounts(some, stories)]


@contextmanager
def _home() -> Iterator[None]:
    with open_home(Settings.load()).app_context():
        try:
            yield
        finally:
            db.session.close()
            db.engine.dispose()
