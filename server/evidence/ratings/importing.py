"""Importing a list of site ratings. The old edition stays in use until the new one has proved whole."""

import re
from pathlib import Path

import orjson

from ml.sites.lists import read_list
from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.database.cache import publish
from server.database.connection import db, write_lock
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress, local_copy
from server.evidence.ratings.lookup import RATINGS

MAX_BYTES = 20_000_000  # the largest list is 0.4 MB
_ROW_ENDS = (b"\n", b"\r", b'"', b"*")  # Iffy's sheet and its plain list have no last line break


def import_list(origin: str, progress: Progress, force: bool = False) -> str:
    """From a path, an address or a published list's name. The caller refreshes the tallies."""
    if origin not in PUBLISHERS:
        return _import(origin, progress, force)
    with feeds.failure_recorded(origin):
        return _import(feeds.address_of(origin), progress, force, expected=origin)


def _import(origin: str, progress: Progress, force: bool, expected: str | None = None) -> str:
    with local_copy(origin, MAX_BYTES, progress) as path:
        name, entries, skipped = read_list(path)
        ends_mid_line = not path.read_bytes().endswith(_ROW_ENDS) and path.suffix != ".xlsx"
    if expected and name != expected:
        raise InputError("Its address gave another list.")
    write_lock()
    if not force:
        feeds.refuse_if_shrunk(name, len(entries), ends_mid_line)
    named_day = re.search(r"20\d\d-\d\d-\d\d", Path(origin).name)
    date = PUBLISHERS[name].date or (named_day[0] if named_day else feeds.today())
    feeds.record_import(name, len(entries), date, kept_fresh=origin == feeds.address_of(name))
    publish(name, orjson.dumps(entries, default=tuple))
    publish(RATINGS)
    db.session.commit()
    outcome = f"Imported {len(entries):,} ratings from {PUBLISHERS[name].title} ({date})."
    if skipped:
        outcome += f' Left out {len(skipped):,} with no site or no known category, such as "{skipped[0]}".'
    return outcome
