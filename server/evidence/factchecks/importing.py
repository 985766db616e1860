"""Importing fact-checks. Nothing is stored until the whole file has proved sound."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from tempfile import TemporaryFile
from time import time
from typing import IO

import orjson
from sqlalchemy import ColumnElement, delete, select

from ml.claims import encoder
from ml.claims.factchecks.files import read_checks
from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.matches import home_of, page_of
from ml.inputs.urls import valid_url
from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.connection import chunks, db, insert_new, upsert, write_lock
from server.database.tables.evidence import Appearance, StoredCheck
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress, is_address, local_copy
from server.evidence.downloads.editions import publish, stamp_of
from server.evidence.factchecks.lookup import ENCODER, INDEX, TOKENIZER
from server.evidence.factchecks.survey import Survey
from server.jobs.waiting import while_waiting

MAX_BYTES = 4_000_000_000
MAX_CHECKS = 2_000_000
BATCH = 2_000  # rows in a transaction, so that other writers never wait long
ROWS = "fact_check_rows"
WORDS_ONLY = (
    "The sentence encoder could not be fetched, so fact-checks are matched on words alone. "
    "The next import tries again."
)


def import_checks(origin: str, progress: Progress, force: bool = False) -> str:
    """From a path, an address or the published feed's name. The caller refreshes the tallies."""
    if origin not in (feeds.CLAIM_REVIEW, feeds.address_of(feeds.CLAIM_REVIEW)):
        return _import(origin, progress, force, feed_run=None)
    with feeds.failure_recorded(feeds.CLAIM_REVIEW):
        return _import(feeds.address_of(feeds.CLAIM_REVIEW), progress, force, feed_run=time())


def add_checks(checks: Sequence[Published], progress: Progress) -> None:
    """A few that are already in memory, from a publisher that the operator chose."""
    _store(checks, set(), None)
    _rebuild_index()
    _fetch_encoder(progress)


def save_check(check: Published, replaces: str | None = None) -> str:
    """Adds one of the operator's own checks, or corrects the one whose key it `replaces`. Returns its key.

    It commits, and fetches nothing. The caller refreshes the tallies if the check names pages.
    """
    if replaces and replaces != check.key:
        _delete(StoredCheck.key == replaces)
    _store([check], set(), None)
    _rebuild_index()
    return check.key


def withdraw_check(key: str) -> None:
    """It commits. The caller refreshes the tallies if the check named pages."""
    _delete(StoredCheck.key == key)
    db.session.commit()
    _rebuild_index()


def _import(origin: str, progress: Progress, force: bool, feed_run: float | None) -> str:
    """Adds and updates checks. Only the published feed also withdraws those that it no longer has."""
    survey, seen = Survey(many_publishers=bool(feed_run)), set[str]()
    with TemporaryFile() as spool:
        with local_copy(origin, MAX_BYTES, lambda done, text: progress(0.4 * done, text)) as path:
            page_url = origin if is_address(origin) and "@" not in origin else None  # never a password
            _spool(read_checks(path, page_url), spool, survey, progress)
        if feed_run and not force:
            feeds.refuse_if_shrunk(feeds.CLAIM_REVIEW, survey.count)
        spool.seek(0)
        with feeds.unfinished_until_done(feeds.CLAIM_REVIEW if feed_run else feeds.CHECK_FILES):
            for number, lines in enumerate(chunks(spool, BATCH)):
                progress(0.5 + 0.3 * number * BATCH / survey.count, "Storing")
                _store([survey.dated(Published(*orjson.loads(line))) for line in lines], seen, feed_run)
            if feed_run:
                _delete(StoredCheck.feed_run < feed_run)
                db.session.commit()
            progress(0.8, "Indexing")
            _rebuild_index()
            if feed_run:
                feeds.record_import(feeds.CLAIM_REVIEW, survey.count, feeds.today(), kept_fresh=True)
    remarks = [f"Imported {counted(len(seen), 'fact-check')}.", *survey.remarks()]
    return " ".join(remarks if _fetch_encoder(progress) else [*remarks, WORDS_ONLY])


def _spool(checks: Iterable[Published], spool: IO[bytes], survey: Survey, progress: Progress) -> None:
    for check in filter(survey.accepts, checks):
        if survey.count % BATCH == 1:
            progress(0.4, "Reading")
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
    publish(ROWS)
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
    publish(ROWS)


def _rebuild_index() -> None:
    """Built without the write lock, and again if another import changed the rows meanwhile."""
    while True:
        stamp = stamp_of(ROWS)
        index = WordIndex.build(_documents())
        db.session.commit()
        write_lock()
        if unchanged := stamp_of(ROWS) == stamp:
            publish(INDEX, index.to_bytes())
        db.session.commit()
        if unchanged:
            return


def _documents() -> Iterator[tuple[int, str]]:
    query = select(
        StoredCheck.id, StoredCheck.claim, StoredCheck.title, StoredCheck.subtitle, StoredCheck.url
    )
    for key, claim, title, subtitle, url in db.session.execute(
        query.order_by(StoredCheck.id).execution_options(yield_per=BATCH)
    ):
        yield key, Published(claim, title=title, subtitle=subtitle, url=url).searchable


def _fetch_encoder(progress: Progress) -> bool:
    tick = partial(progress, 0.9, "Fetching the sentence encoder")
    if stamp_of(ENCODER) is None and (files := while_waiting(encoder.download, tick)):
        install_encoder(*files)
    return stamp_of(ENCODER) is not None


def install_encoder(tokenizer: bytes, model: bytes) -> None:
    """It goes into the database, so that every machine matches alike and only one needs the hub."""
    publish(TOKENIZER, tokenizer)
    publish(ENCODER, model)
    db.session.commit()
