"""One small call to each outside service in use, through the client and the parser that serve it."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from urllib.parse import urlsplit

from sqlalchemy import select

from ml.claims.factchecks.files import read_checks
from ml.claims.models import sources
from ml.sites.lists import read_list
from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.collectors.probes import probe_services
from server.collectors.service import platform_states
from server.database.connection import db
from server.database.tables.watch import WatchSource
from server.doctor.checks import Check, NotInUse, Outcome, outcome_of
from server.evidence.claim_models import current_models
from server.evidence.downloads import feeds
from server.evidence.downloads.download import first_bytes
from server.evidence.downloads.status import FeedStatus, evidence_status
from server.evidence.factchecks import following
from server.evidence.factchecks.publishers import PublisherSettings
from server.evidence.news import following as news
from server.evidence.ratings.importing import MAX_BYTES
from server.settings import current_settings
from server.tipline.settings import is_connected
from server.watch import polling, state
from server.watch.settings import watch_settings
from server.watch.sources import jetstream

_FEED_SAMPLE_BYTES = 2_000_000
_WATCHED = {"feed": "feed", "mastodon": "trends", "tag": "tag"}  # accounts are read as sharers are


def _rating_list(name: str) -> str:
    with first_bytes(feeds.address_of(name), MAX_BYTES) as path:
        found, entries, _ = read_list(path)
    if found != name:
        raise InputError("Its address gave another list.")
    return f"It gave {len(entries):,} ratings."


def _fact_check_feed() -> str:
    with first_bytes(feeds.address_of(feeds.CLAIM_REVIEW), _FEED_SAMPLE_BYTES) as path:
        if not any(check.claim for check in read_checks(path)):
            raise InputError("Its reply holds no ClaimReview with a claim.")
    return "It begins with fact-checks that can be read."


def _model_hub() -> str:
    """The models are pinned, so a machine that has them never needs the hub again."""
    try:
        return sources.probe()
    except InputError as error:
        if current_models() is None:
            raise
        raise NotInUse(f"{error} The stored models are in use.") from None


def _telegram() -> str:
    if not is_connected():
        raise NotInUse("It was not asked. The tip-line is not connected.")
    from server.tipline import bot

    return bot.probe()


def _jetstream() -> str:
    if not state.is_on():
        raise NotInUse("Watch is off, so its stream was not asked.")
    jetstream.probe(watch_settings().stream_url)
    return "It sent an event that can be read."


def _watched(source: WatchSource) -> str:
    polling.read(source, deepcopy(source.place))
    return "Its reply can be read."


def _watched_sources() -> Iterator[Check]:
    """One of each kind for each host. Only the host is named, since a private feed's address is a secret."""
    watched = db.session.scalars(select(WatchSource).where(WatchSource.kind.in_(_WATCHED)))
    named = {f"Watch's {_WATCHED[s.kind]} at {urlsplit(s.value).hostname}": s for s in watched}
    return (Check(name, partial(_watched, named[name])) for name in sorted(named))


def _in_use(feed: FeedStatus) -> bool:
    return feed.kept_fresh or feed.error is not None


def _checks() -> Iterator[Check]:
    status = evidence_status()
    for rated in filter(_in_use, status.lists):
        yield Check(PUBLISHERS[rated.name].title, partial(_rating_list, rated.name))
    if _in_use(status.fact_checks):
        yield Check("Fact-check feed", _fact_check_feed)
    if status.fact_checks.count and current_settings().model_cache != "off":
        yield Check("Model hub", _model_hub)
    for address in PublisherSettings.load().feeds if following.is_following() else ():
        yield Check(following.name_of(address), partial(following.probe, address))
    if news.is_following():
        yield from (Check(name, probe) for name, probe in news.probes())
    yield Check("Telegram", _telegram)
    yield Check("Jetstream", _jetstream)
    if state.is_on():
        yield from _watched_sources()


def outcomes(include_paid: bool) -> Iterator[Outcome]:
    yield from map(outcome_of, _checks())
    asked = set()
    try:
        for title, fault in probe_services(include_paid):
            asked.add(title)
            yield Outcome(title, "fault" if fault else "ok", fault or "Its reply can be read.")
    except InputError as error:  # a wrong setting
        yield Outcome("Platforms", "fault", str(error))
        return
    for platform in platform_states(may_spend=True):
        if platform.title not in asked:
            why = "It costs about a cent; add --paid." if platform.ready else "It is not connected."
            yield Outcome(platform.title, "note", f"It was not asked. {why}")
