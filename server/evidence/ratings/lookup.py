"""Rating links with what is in the database."""

from collections.abc import Iterable
from typing import cast

import orjson
from sqlalchemy import select

from ml.inputs.urls import valid_url
from ml.schema.results import Source
from ml.schema.values import Grade
from ml.sites.publishers import PUBLISHERS
from ml.sites.ratings import ImportedList, Override, Ratings
from server.database.cache import Cached, content_of
from server.database.connection import db
from server.database.tables.evidence import Feed, SiteOverride

RATINGS = "ratings"


def _load() -> Ratings:
    dates = {
        feed.name: feed.date for feed in db.session.execute(select(Feed.name, Feed.date).where(Feed.size > 0))
    }
    lists = [
        ImportedList(publisher.title, dates[name], orjson.loads(content_of(name)))
        for name, publisher in PUBLISHERS.items()
        if name in dates
    ]
    rows = db.session.execute(select(SiteOverride.__table__))
    return Ratings(lists, {row.site: Override(cast(Grade, row.grade), row.date, row.note) for row in rows})


_ratings = Cached(RATINGS, _load)


def current_ratings() -> Ratings:
    return _ratings.current() or Ratings()


def rate(urls: Iterable[str | None]) -> list[Source | None]:
    """A Source for every valid link, rated or not."""
    ratings = current_ratings()
    return [ratings.rate(url) if url else None for url in map(valid_url, urls)]
