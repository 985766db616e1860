"""What has been imported, for the API and the pages."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import func, select

from ml.sites.publishers import PUBLISHERS
from server.database.connection import db
from server.database.tables.evidence import Feed, SiteOverride, StoredCheck
from server.evidence.claim_models import current_models
from server.evidence.downloads.feeds import CHECK_FILES, CLAIM_REVIEW, Addresses, is_unfinished
from server.evidence.news.status import NewsStatus, news_status


class FeedStatus(BaseModel):
    address: str = Field(description="Where it is published")
    imported_at: datetime | None
    kept_fresh: bool
    error: str | None = Field(description="Why the last fetch failed")


class ListStatus(FeedStatus):
    name: str
    publisher: str
    credit: str
    imported: bool
    sites: int
    date: str | None


class FactCheckStatus(FeedStatus):
    count: int
    complete: bool = Field(description="False while an import runs, and after one stopped part-way")
    matching: Literal["meaning", "words"] | None


class EvidenceStatus(BaseModel):
    lists: list[ListStatus]
    fact_checks: FactCheckStatus
    news: NewsStatus
    overrides: int


def evidence_status() -> EvidenceStatus:
    lists = []
    for name, publisher in PUBLISHERS.items():
        feed = _feed(name)
        facts = {"imported": feed.size > 0, "sites": feed.size, "date": feed.date} | _freshness(feed)
        lists.append(ListStatus(name=name, publisher=publisher.title, credit=publisher.credit, **facts))
    count = db.session.scalar(select(func.count(StoredCheck.key))) or 0
    return EvidenceStatus(
        lists=lists,
        fact_checks=FactCheckStatus(
            count=count,
            complete=_checks_are_complete(),
            matching=None if not count else "meaning" if current_models() else "words",
            **_freshness(_feed(CLAIM_REVIEW)),
        ),
        news=news_status(),
        overrides=db.session.scalar(select(func.count(SiteOverride.site))) or 0,
    )


def _checks_are_complete() -> bool:
    return not (is_unfinished(CLAIM_REVIEW) or is_unfinished(CHECK_FILES))


def _feed(name: str) -> Feed:
    return db.session.get(Feed, name) or Feed(name=name, size=0, kept_fresh=False)


def _freshness(feed: Feed) -> dict[str, Any]:
    return {
        # Not the operator's mirror, whose address may hold a password.
        "address": Addresses.model_fields[f"{feed.name}_url"].default,
        "imported_at": feed.imported_at and datetime.fromtimestamp(feed.imported_at, UTC),
        "kept_fresh": feed.kept_fresh,
        "error": feed.error,
    }
