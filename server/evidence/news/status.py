"""Which outlets the index holds, and how fresh it is."""

from datetime import UTC, datetime, timedelta
from time import time

import orjson
from pydantic import BaseModel, Field
from sqlalchemy import func, select

from ml.claims.coverage.evidence import Searched
from ml.claims.coverage.reports import publisher_of
from server.database.cache import Cached, content_of, publish
from server.database.connection import db
from server.database.tables.evidence import Feed, StoredReport
from server.evidence.news import FEEDS_NAME, KEPT_DAYS
from server.evidence.news.settings import NewsSettings

FRESH_SECONDS = 4 * 86_400  # since an outlet's newest report; a long weekend
_OUTLETS = "news_outlets"

_outlets = Cached(_OUTLETS, lambda: orjson.loads(content_of(_OUTLETS)))


class NewsStatus(BaseModel):
    reports: int
    outlets: int
    is_fresh: bool = Field(description="Whether it holds reports of the last few days")
    feeds_configured: int
    kept_fresh: bool
    imported_at: datetime | None = Field(description="When the feeds were last read")
    error: str | None = Field(description="Which feeds failed then, and why")


def publish_outlets() -> None:
    """Counted once for each change, since every check asks."""
    columns = func.count(), func.min(StoredReport.published), func.max(StoredReport.published)
    rows = db.session.execute(select(StoredReport.site, *columns).group_by(StoredReport.site))
    publish(_OUTLETS, orjson.dumps([tuple(row) for row in rows]))


def outlets() -> list[tuple[str, int, float, float]]:
    """Each site, with the number of its indexed reports and the times of its oldest and newest."""
    return _outlets.current() or []


def searched(held: list[tuple[str, int, float, float]]) -> Searched | None:
    """None for a stale index, whose silence about a new claim would mislead."""
    now = time()
    if not any(newest > now - FRESH_SECONDS for *_, newest in held):
        return None
    earliest = now - timedelta(KEPT_DAYS).total_seconds()
    counted = [(publisher_of(site), oldest) for site, _, oldest, newest in held if newest > earliest]
    since = max(min(oldest for _, oldest in counted), earliest)
    return Searched(len({name for name, _ in counted}), datetime.fromtimestamp(since, UTC).date())


def news_status() -> NewsStatus:
    held, feed = outlets(), db.session.get(Feed, FEEDS_NAME) or Feed(kept_fresh=False)
    return NewsStatus(
        reports=sum(count for _, count, _, _ in held),
        outlets=len({publisher_of(site) for site, *_ in held}),
        is_fresh=searched(held) is not None,
        feeds_configured=len(NewsSettings.load().feeds),
        kept_fresh=feed.kept_fresh,
        imported_at=datetime.fromtimestamp(feed.imported_at, UTC) if feed.imported_at else None,
        error=feed.error,
    )
