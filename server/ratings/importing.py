"""Importing a list of site ratings. The old edition stays in use until the new one has proved whole."""

import re
from pathlib import Path

import orjson

from ml.errors import InputError
from ml.sources.lists import read_list
from ml.sources.publishers import PUBLISHERS
from server.database import db, write_lock
from server.ratings import feeds
from server.ratings.download import Progress, local_copy
from server.ratings.editions import publish
from server.ratings.lookup import RATINGS

MAX_BYTES = 20_000_000  # the largest list is 0.4 MB
# CRED-1 takes in the Iffy Index, so fetching that too would count one opinion twice.
FETCHED_BY_DEFAULT = ("lin", "cred1")


def import_list(origin: str, progress: Progress, force: bool = False, expected: str | None = None) -> str:
    """Returns what happened, in words. The caller refreshes the tallies."""
    with local_copy(origin, MAX_BYTES, progress) as path:
        name, entries, skipped = read_list(path)
        ends_mid_line = not path.read_bytes().endswith((b"\n", b"\r")) and path.suffix != ".xlsx"
    if expected and name != expected:
        raise InputError(f"The address of {PUBLISHERS[expected].title} gave another list.")
    write_lock()
    if not force:
        feeds.refuse_if_shrunk(name, len(entries), ends_mid_line)
    named_day = re.search(r"20\d\d-\d\d-\d\d", Path(origin).name)
    date = PUBLISHERS[name].date or (named_day[0] if named_day else feeds.today())
    feeds.record_import(name, len(entries), date, kept_fresh=origin == feeds.address_of(name))
    publish(name, orjson.dumps(entries, default=tuple))
    publish(RATINGS)
    db.session.commit()
    left_out = f' Left out {len(skipped):,} that named no site, such as "{skipped[0]}".' if skipped else ""
    return f"Imported {len(entries):,} ratings from {PUBLISHERS[name].title} ({date}).{left_out}"


def fetch_list(name: str, progress: Progress, force: bool = False) -> str:
    with feeds.failure_recorded(name):
        return import_list(feeds.address_of(name), progress, force, expected=name)
