"""Listed accounts. Whatever they link to is checked, whether or not it spreads."""

from time import time

from ml.accounts.engagements import account_key
from server.collectors.base import Json
from server.collectors.service import open_collector
from server.database.tables.watch import WatchSource
from server.people.references import parse_reference
from server.watch.events import Event
from server.watch.settings import STILL_NEWS
from server.watch.sources.collected import link_posts


def poll(source: WatchSource, place: Json) -> list[Event]:
    reference = parse_reference(source.value)
    with open_collector(reference.platform, {}) as collector:
        account, locator = collector.account(reference.id or f"@{reference.handle}")
        posts = next(collector.feed(account, locator, {}), [])
    new = [post for post in posts if post.created_at and post.moment > place.get("after", 0)]
    place["after"] = max((post.moment for post in new), default=place.get("after", 0))
    place["account"] = account_key(account.platform, account.id)
    cut = time() - STILL_NEWS  # older posts only add to the account's record
    recent, older = [p for p in new if p.moment >= cut], [p for p in new if p.moment < cut]
    return [*link_posts(older), *link_posts(recent, found_by=source.value)]
