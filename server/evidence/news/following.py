"""Following the outlets' feeds. One that is dead, slow, huge or broken harms no other."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import orjson

from ml.claims.factchecks.published import digest
from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.cache import content_of, publish, stamp_of
from server.database.connection import db
from server.database.tables.evidence import Feed
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress, may_be_loopback, name_of
from server.evidence.news import FEEDS_NAME, KEPT_DAYS
from server.evidence.news.indexing import fetch_and_index, index_reports
from server.evidence.news.settings import NewsSettings
from server.evidence.news.storing import Intake
from server.evidence.ratings.lookup import current_ratings
from server.jobs.waiting import while_waiting

if TYPE_CHECKING:
    from server.evidence.downloads.syndication import FetchedFeed

ABOUT = (
    f"Reads the public feeds of well-rated news outlets every half hour, and keeps their headlines for "
    f"{KEPT_DAYS} days. They are searched on this machine, so no outlet learns what you check. "
    "It needs the site ratings, and the same models as the fact-checks."
)
MOST_ENTRIES = 300  # of one feed at a time, the newest
_AT_ONCE = 8
_VALIDATORS = "news_validators"  # each feed's ETag and Last-Modified


def is_following() -> bool:
    """Only once the operator has fetched the news or named feeds: a new install contacts nobody."""
    settings, record = NewsSettings.load(), db.session.get(Feed, FEEDS_NAME)
    wanted = record.kept_fresh if record and record.imported_at else "news_feeds" in settings.model_fields_set
    return wanted and bool(settings.feeds)


def follow_news(progress: Progress) -> str:
    """Reads every feed whole, fetches the models, and keeps the news fresh from then on."""
    outcome = _read_feeds({}, lambda done, step: progress(0.2 * done, step))
    return " ".join([outcome, *fetch_and_index(lambda done, step: progress(0.2 + 0.8 * done, step))])


def refresh_news(progress: Progress) -> str:
    """Reads the feeds that have changed, if they are followed, and indexes what Watch has added."""
    validators = orjson.loads(content_of(_VALIDATORS)) if stamp_of(_VALIDATORS) else {}
    try:
        return _read_feeds(validators, progress) if is_following() else "The news index is up to date."
    finally:
        db.session.rollback()
        index_reports(progress)


def probes() -> list[tuple[str, Callable[[], str]]]:
    """A named call for each feed, which reads it and stores nothing."""
    addresses = NewsSettings.load().feeds
    return [
        (f"News feed {number}, {name_of(a)}", partial(_probe, a)) for number, a in enumerate(addresses, 1)
    ]


def _read_feeds(validators: Mapping[str, list[str | None]], progress: Progress) -> str:
    from server.evidence.news.importing import items_of

    with feeds.failure_recorded(FEEDS_NAME):
        if not (addresses := NewsSettings.load().feeds):
            raise InputError("FACTLIGHT_NEWS_FEEDS is empty, so there is none to read.")
        if not (current_ratings().lists or current_ratings().overrides):
            raise InputError(
                "Only well-rated sites count, and none is rated yet. Run `factlight import sources`."
            )
        intake, faults, latest = Intake(), [], {}
        db.session.close()  # fetching is slow, and must not hold a connection
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            calls = [
                pool.submit(_fetch, a, may_be_loopback(a), *validators.get(digest(a), ())) for a in addresses
            ]
            for number, (address, call) in enumerate(zip(addresses, calls, strict=True)):
                try:
                    feed = while_waiting(
                        call.result, partial(progress, number / len(calls), "Reading the news")
                    )
                except InputError as error:
                    faults.append(f"{name_of(address)}: {_first_sentence(error)}")
                    continue
                intake.add(items_of(feed.entries[:MOST_ENTRIES]))
                latest[digest(address)] = [feed.etag, feed.last_modified]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if not latest:
            raise InputError(" ".join(["None could be read.", *faults[:3]]))
    publish(_VALIDATORS, orjson.dumps(latest))
    feeds.record_import(FEEDS_NAME, len(latest), feeds.today(), True, error=" ".join(faults) or None)
    db.session.commit()
    return " ".join(
        [f"Read {len(latest)} of {counted(len(addresses), 'news feed')}.", intake.outcome(), *faults]
    )


def _fetch(address: str, allow_loopback: bool, *validators: str | None) -> "FetchedFeed":
    from server.evidence.downloads.syndication import read_feed  # slow to import, and idle servers ask

    return read_feed(address, allow_loopback, *validators)


def _probe(address: str) -> str:
    from server.evidence.news.importing import items_of

    try:
        entries = _fetch(address, may_be_loopback(address)).entries
    except InputError as error:
        raise InputError(_first_sentence(error)) from None
    intake = Intake()
    if not (usable := intake.count_usable(items_of(entries))):
        raise InputError(" ".join(["It has no report that counts.", *intake.remarks()]))
    return f"It lists {counted(usable, 'recent report')}."


def _first_sentence(error: InputError) -> str:
    """What follows it is advice to someone who is checking a link."""
    return str(error).partition(". ")[0].removesuffix(".") + "."
