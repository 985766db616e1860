"""Keeping the search index in step with the stored fact-checks."""

from collections.abc import Collection, Iterator

from sqlalchemy import select

from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.text_index import Entry
from ml.support.errors import InputError
from server.database.cache import publish
from server.database.connection import db
from server.database.tables.evidence import StoredCheck
from server.evidence.claim_models import fetch_models
from server.evidence.downloads.download import Progress
from server.evidence.stored_index import StoredIndex

INDEX = StoredIndex("checks")


def index_all_checks(progress: Progress) -> str | None:
    """Fetches the models, and indexes what has changed. Returns a remark if the models could not be had."""
    INDEX.update(_entries(), lambda done: progress(0.05 * done, "Indexing"), remove_others=True, embed=False)
    _publish_word_index()
    try:
        fetch_models(lambda done, text: progress(0.05 + 0.35 * done, text))
    except InputError as error:
        return f"{error} Without the claim models, only word-for-word matches decide."
    INDEX.update(_entries(), lambda done: progress(0.4 + 0.6 * done, "Indexing by meaning"))
    return None


def index_checks(ids: Collection[int]) -> None:
    """After a few rows were added, changed or deleted. Every process sees it at once."""
    entries = list(_entries(ids))
    INDEX.update(entries)
    if deleted := set(ids) - {entry.id for entry in entries}:
        INDEX.remove(deleted)
    _publish_word_index()


def _publish_word_index() -> None:
    publish("word_index", WordIndex.build((entry.id, entry.keywords) for entry in _entries()).to_bytes())
    db.session.commit()


def _entries(ids: Collection[int] | None = None) -> Iterator[Entry]:
    query = select(
        StoredCheck.id, StoredCheck.claim, StoredCheck.title, StoredCheck.subtitle, StoredCheck.url
    )
    if ids is not None:
        query = query.where(StoredCheck.id.in_(ids))
    rows = db.session.execute(query.order_by(StoredCheck.id).execution_options(yield_per=2_000))
    for key, claim, title, subtitle, url in rows:
        check = Published(claim, title=title, subtitle=subtitle, url=url)
        yield Entry(key, check.statement, check.searchable)
