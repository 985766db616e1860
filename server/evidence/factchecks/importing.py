"""Importing fact-checks. Nothing is stored until the whole file has proved sound."""

from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile
from time import time
from typing import IO

import orjson
from sqlalchemy import ColumnElement, delete, select

from ml.claims.factchecks.appearances import home_of, page_of
from ml.claims.factchecks.files import read_checks
from ml.claims.factchecks.published import Published
from ml.inputs.urls import valid_url
from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.connection import chunks, db, insert_new, upsert, write_lock
from server.database.tables.evidence import Appearance, StoredCheck
from server.evidence.check_index import index_all_checks, index_checks
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress, is_address, local_copy
from server.evidence.factchecks.survey import Survey

MAX_BYTES = 4_000_000_000
MAX_CHECKS = 2_000_000
BATCH = 2_000  # rows in a transaction, so that other writers never wait long


def import_checks(origin: str, progress: Progress, force: bool = False) -> str:
    """From a path, an address or the published feed's name. The caller refreshes the tallies."""
    if origin not in (feeds.CLAIM_REVIEW, feeds.address_of(feeds.CLAIM_REVIEW)):
        return _import(origin, progress, force, feed_run=None)
    with feeds.failure_recorded(feeds.CLAIM_REVIEW):
        return _import(feeds.address_of(feeds.CLAIM_REVIEW), progress, force, feed_run=time())


def add_checks(checks: Sequence[Published], progress: Progress) -> None:
    """A few that are already in memory, from a publisher that the operator chose."""
    _store(checks, set(), None)
    index_all_checks(progress)


def save_check(check: Published, replaces: str | None = None) -> str:
    """Adds one of the operator's own checks, or corrects the one whose key it `replaces`. Returns its key.

    It commits, and fetches nothing. The caller refreshes the tallies if the check names pages.
    """
    replaced = _ids_of(replaces)
    if replaces and replaces != check.key:
        _delete(StoredCheck.key == replaces)
    _store([check], set(), None)
    index_checks([*replaced, *_ids_of(check.key)])
    return check.key


def withdraw_check(key: str) -> None:
    """It commits. The caller refreshes the tallies if the check named pages."""
    withdrawn = _ids_of(key)
    _delete(StoredCheck.key == key)
    db.session.commit()
    index_checks(withdrawn)


def _ids_of(key: str | None) -> Sequence[int]:
    return db.session.scalars(select(StoredCheck.id).where(StoredCheck.key == key)).all()


def _import(origin: str, progress: Progress, force: bool, feed_run: float | None) -> str:
    """Adds and updates checks. Only the published feed also withdraws those that it no longer has."""
    survey, seen = Survey(many_publishers=bool(feed_run)), set[str]()
    with TemporaryFile() as spool:
        with local_copy(origin, MAX_BYTES, lambda done, text: progress(0.2 * done, text)) as path:
            page_url = origin if is_address(origin) and "@" not in origin else None  # never a password
            _spool(read_checks(path, page_url), spool, survey, progress)
        if feed_run and not force:
            feeds.refuse_if_shrunk(feeds.CLAIM_REVIEW, survey.count)
        spool.seek(0)
        with feeds.unfinished_until_done(feeds.CLAIM_REVIEW if feed_run else feeds.CHECK_FILES):
            for number, lines in enumerate(chunks(spool, BATCH)):
                progress(0.2 + 0.1 * number * BATCH / survey.count, "Storing")
                _store([survey.dated(Published(*orjson.loads(line))) for line in lines], seen, feed_run)
            if feed_run:
                _delete(StoredCheck.feed_run < feed_run)
                db.session.commit()
            without_models = index_all_checks(lambda done, text: progress(0.3 + 0.7 * done, text))
            if feed_run:
                feeds.record_import(feeds.CLAIM_REVIEW, survey.count, feeds.today(), kept_fresh=True)
    remarks = [f"Imported {counted(len(seen), 'fact-check')}.", *survey.remarks()]
    return " ".join([*remarks, without_models] if without_models else remarks)


def _spool(checks: Iterable[Published], spool: IO[bytes], survey: Survey, progress: Progress) -> None:
    for check in filter(survey.accepts, checks):
        if survey.count % BATCH == 1:
            progress(0.2, "Reading")
        if survey.count > MAX_CHECKS:
            raise InputError(f"A file may hold {MAX_CHECKS:,} fact-checks at most.")
        spool.write(orjson.dumps(tuple(check)) + b"\n")
    if not survey.count:
        raise InputError(
            "The file holds no fact-checks. Factlight reads ClaimReview markup, replies of "
            "Google's Fact Check API, and CSV or JSON Lines whose rows have a `claim`."
        )


def _store(checks: Sequence[Published], seen: set[str], feed_run: float | None) -> None:
    keyed = [(check.key, check) for check in checks]
    rows = {key: _row(key, check) | {"feed_run": feed_run} for key, check in keyed}
    # A feed may list a check once for each appearance, so only its first mention clears the old ones.
    restated = {key for key, check in keyed if check.appearances is not None} - seen
    seen.update(rows)
    appearances = [
        {"page": page_of(url), "check_key": key}
        for key, check in keyed
        for url in filter(valid_url, check.appearances or ())
    ]
    statement = upsert(StoredCheck)
    changes = {column: statement.excluded[column] for column in rows[keyed[0][0]] if column != "key"}
    write_lock()
    replaceable = (
        StoredCheck.feed_run.is_not(None) if feed_run else None
    )  # the operator's own rows stay theirs
    db.session.execute(
        statement.on_conflict_do_update(index_elements=["key"], set_=changes, where=replaceable),
        [*rows.values()],
    )
    db.session.execute(delete(Appearance).where(Appearance.check_key.in_(restated)))
    insert_new(Appearance, appearances)
    db.session.commit()


def _row(key: str, check: Published) -> dict[str, object]:
    row = check._asdict()
    del row["appearances"], row["mapped"]
    row["given_id"] = row.pop("id")
    url = valid_url(check.url)
    return row | {"key": key, "url": url, "home": url and home_of(url)}


def _delete(withdrawn: ColumnElement[bool]) -> None:
    write_lock()
    db.session.execute(
        delete(Appearance).where(Appearance.check_key.in_(select(StoredCheck.key).where(withdrawn)))
    )
    db.session.execute(delete(StoredCheck).where(withdrawn), execution_options={"synchronize_session": False})
