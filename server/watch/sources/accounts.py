"""Listed accounts. Whatever they link to is checked, whether or not it spreads."""

from time import time

from ml.accounts.engagements import account_key
from server.collectors.base import Json
from server.collectors.service import open_collector
from server.database.tables.watch import WatchSource
from server.people.references import parse_reference
from server.watch.events import Event
from server.watch.settings import DAY
from server.watch.sources.collected import shares

_STILL_NEWS = 2 * DAY  # older posts only add to the account's record


def poll(source: WatchSource, place: Json) -> list[Event]:
    reference = parse_reference(source.value)
    with open_collector(reference.platform, {}) as collector:
        account, locator = collector.account(reference.id or f"@{reference.handle}")
        posts = next(collector.feed(account, locator, {}), [])
    new = [post for post in posts if post.created_at and post.moment > place.get("after", 0)]
    place["after"] = max((post.moment for post in new), default=place.get("after", 0))
    place["account"] = account_key(account.platform, account.id)
    cut = time() - _STILL_NEWS
    recent, older = [p for p in new if p.moment >= cut], [p for p in new if p.moment < cut]
    return shares(older) + shares(recent, found_by=source.value)
