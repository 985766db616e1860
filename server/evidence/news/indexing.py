"""Keeping the search index in step with the stored reports, and forgetting the old ones."""

from collections.abc import Iterator
from datetime import timedelta
from time import time

from sqlalchemy import delete, select

from ml.claims.text_index import Entry
from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.evidence import StoredReport
from server.evidence.claim_models import fetch_models
from server.evidence.downloads.download import Progress
from server.evidence.news import KEPT_DAYS
from server.evidence.news.lookup import INDEX
from server.evidence.news.status import publish_outlets


def has_reports() -> bool:
    return db.session.scalar(select(StoredReport.id).limit(1)) is not None


def fetch_and_index(progress: Progress) -> list[str]:
    """Fetches the claim models first, if there is anything to read. Returns what to tell the user."""
    remarks = []
    try:
        if has_reports():
            db.session.close()
            fetch_models(lambda done, step: progress(0.4 * done, step))
    except InputError as error:
        remarks.append(
            f"{error} Without the claim models, reports are listed but confirm and dispute nothing."
        )
    index_reports(lambda done, step: progress(0.4 + 0.6 * done, step))
    return remarks


def index_reports(progress: Progress) -> None:
    """Only what is new or changed is embedded, so after an interruption the next call goes on."""
    oldest = time() - timedelta(KEPT_DAYS).total_seconds()
    db.session.execute(delete(StoredReport).where(StoredReport.published < oldest))
    db.session.commit()
    INDEX.update(_entries(), lambda done: progress(done, "Indexing the news"), remove_others=True)
    publish_outlets()
    db.session.commit()


def _entries() -> Iterator[Entry]:
    query = select(StoredReport.id, StoredReport.title, StoredReport.summary).order_by(StoredReport.id)
    return (Entry(*row) for row in db.session.execute(query.execution_options(yield_per=2_000)))
