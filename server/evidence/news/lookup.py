"""Searching the stored reports."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from ml.claims.coverage.evidence import Coverage
from ml.claims.coverage.reports import Report
from ml.claims.coverage.search import Query, find_coverage
from server.database.connection import chunks, db
from server.database.tables.evidence import StoredReport
from server.evidence.claim_models import current_models
from server.evidence.news import KEPT_DAYS
from server.evidence.ratings.lookup import current_ratings
from server.evidence.stored_index import StoredIndex

INDEX = StoredIndex("news")


def coverage_of(queries: Sequence[Query]) -> list[Coverage]:
    if (index := INDEX.current()) is None:
        return [Coverage()] * len(queries)
    return find_coverage(queries, index, current_models(), _reports_that_count)


def _reports_that_count(ids: Collection[int]) -> dict[int, Report]:
    """A report may have aged since it was stored, or its site may have lost its rating."""
    ratings, earliest = current_ratings(), datetime.now(UTC) - timedelta(KEPT_DAYS)
    recent = select(StoredReport.__table__).where(StoredReport.published >= earliest.timestamp())
    return {
        row.id: Report(row.url, row.site, row.title, row.summary, datetime.fromtimestamp(row.published, UTC))
        for some in chunks(ids)
        for row in db.session.execute(recent.where(StoredReport.id.in_(some)))
        if ratings.brief(row.site, row.url).grade == "high"
    }
