"""Keeping the search index in step with the stored fact-checks."""

from collections.abc import Collection, Iterator

from filelock import FileLock
from sqlalchemy import delete, func, select

from ml.claims.factchecks.published import Published
from ml.claims.search import entry_of
from ml.claims.text_index import Entry
from ml.support.errors import InputError
from server.database.cache import publish, stamp_of
from server.database.connection import db
from server.database.tables.evidence import Edition, StoredCheck
from server.evidence.claim_models import current_models, fetch_models
from server.evidence.downloads.download import Progress
from server.evidence.stored_index import StoredIndex
from server.settings import current_settings

INDEX = StoredIndex("checks")
CHECKS = "fact_check_rows"  # its stamp changes whenever changed checks become searchable
_OF_EARLIER_RELEASES = ("word_index", "tokenizer", "encoder")


def index_all_checks(progress: Progress) -> str | None:
    """Fetches the models, and indexes what has changed. Returns a remark if the models could not be had."""
    INDEX.update(_entries(), lambda done: progress(0.05 * done, "Indexing"), remove_others=True, embed=False)
    _announce()
    if current_settings().model_cache == "off":
        return None
    try:
        fetch_models(lambda done, text: progress(0.05 + 0.35 * done, text))
    except InputError as error:
        return f"{error} Without the claim models, only word-for-word matches decide."
    with FileLock(current_settings().home / "indexing.lock"):  # or a job would repeat an import's work
        INDEX.update(_entries(), lambda done: progress(0.4 + 0.6 * done, "Indexing by meaning"))
    _announce()
    return None


def index_checks(ids: Collection[int]) -> None:
    """After a few rows were added, changed or deleted. Every process sees it at once."""
    entries = list(_entries(ids))
    INDEX.update(entries)
    if deleted := set(ids) - {entry.id for entry in entries}:
        INDEX.remove(deleted)
    _announce()


def replace_earlier_index() -> None:
    """By words, which takes seconds. A job adds their meaning later."""
    if stamp_of(_OF_EARLIER_RELEASES[0]) is not None:
        INDEX.update(_entries(), embed=False)
        db.session.execute(delete(Edition).where(Edition.name.in_(_OF_EARLIER_RELEASES)))
    db.session.commit()


def is_whole() -> bool:
    """Every stored check is indexed, and by its meaning too if the models are here."""
    indexed, embedded = INDEX.counts()
    return db.session.scalar(select(func.count(StoredCheck.id))) == (
        embedded if current_models() else indexed
    )


def trial_search() -> None:
    """Loads the index and both models, and raises whatever a damaged one does."""
    models, trial = current_models(), ["The bridge will open in May."]
    if index := INDEX.current():
        index.search(trial, models.encode(trial) if models else None, 1)
    if models:
        models.stance_logits([(trial[0], trial[0])])


def _announce() -> None:
    publish(CHECKS)
    db.session.commit()


def _entries(ids: Collection[int] | None = None) -> Iterator[Entry]:
    query = select(
        StoredCheck.id, StoredCheck.claim, StoredCheck.title, StoredCheck.subtitle, StoredCheck.url
    )
    if ids is not None:
        query = query.where(StoredCheck.id.in_(ids))
    rows = db.session.execute(query.order_by(StoredCheck.id).execution_options(yield_per=2_000))
    for key, claim, title, subtitle, url in rows:
        yield entry_of(key, Published(claim, title=title, subtitle=subtitle, url=url))
