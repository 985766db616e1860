"""Mirroring deletions and edits: each collected post is looked up again about once a day."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from time import time

from sqlalchemy import Select, delete, exists, select, update

from server.collectors.base import Collector, Json, PlatformPost
from server.collectors.links import Links
from server.collectors.progress import Progress
from server.collectors.retries import attempt
from server.collectors.service import open_collector, platform_states
from server.database.connection import chunks, db, write_lock
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.database.tables.collecting import CollectedPost
from server.store.articles import remove_engagements

CHECK_AFTER = 22 * 3600  # with hourly runs, within the 24 hours that X's terms allow
SHARE_OF_CAP = 0.5  # the rest of the day's money is left for new links


def _overdue() -> Select[str, str]:
    reachable = [state.name for state in platform_states() if state.accounts_ready]
    return (
        select(CollectedPost.platform, CollectedPost.locator)
        .where(CollectedPost.checked_at < time() - CHECK_AFTER, CollectedPost.platform.in_(reachable))
        .order_by(CollectedPost.checked_at)
    )


def any_due() -> bool:
    anything = db.session.scalar(select(CollectedPost.post_id).limit(1)) is not None
    return anything and db.session.scalar(_overdue().limit(1)) is not None


def _due() -> dict[tuple[str, str], list[str]]:
    """Locators by platform and server, the longest unchecked first."""
    groups = defaultdict(list)
    for platform, locator in dict.fromkeys(db.session.execute(_overdue())):
        groups[platform, locator.partition(" ")[0] if " " in locator else ""].append(locator)
    return groups


def mirror(report: Callable[[float], None]) -> Json:
    """A server that fails or limits us is left until the next run; nothing is removed on a doubt."""
    totals: Json = {"checked": 0, "removed": 0, "problems": []}
    groups = _due()
    db.session.commit()

    def check(collector: Collector, locators: list[str]) -> None:
        links = Links(collector.context.allow_loopback)
        for batch in chunks(locators, collector.posts_per_lookup):
            found = collector.lookup(batch)
            totals["removed"] += _apply(collector.name, batch, found, links)
            totals["checked"] += len(batch)
            report(totals["checked"] / sum(map(len, groups.values())))

    for (platform, _), locators in groups.items():
        state: Progress = {}
        with open_collector(platform, state, SHARE_OF_CAP) as collector:
            attempt(partial(check, collector, locators), collector.title, state)
        if state.get("capped"):
            state["error"] = "Checking X for deletions has used its half of the daily cap."
        if (problem := state.get("error") or state.get("waiting")) and problem not in totals["problems"]:
            totals["problems"].append(problem)
    return totals


def _apply(platform: str, asked: list[str], found: Mapping[str, PlatformPost | None], links: Links) -> int:
    these = (CollectedPost.platform == platform, CollectedPost.locator.in_(asked))
    same_post = (Engagement.account == CollectedPost.account) & (Engagement.post_id == CollectedPost.post_id)
    columns = (
        Engagement.account,
        Engagement.post_id,
        Engagement.article_id,
        Engagement.kind,
        Engagement.text,
    )
    rows = db.session.execute(
        select(CollectedPost.locator, *columns, Article.url, Article.corpus)
        .select_from(CollectedPost)
        .join(Engagement, same_post)
        .join(Article)
        .where(*these)
    ).all()
    removed, edited = [], []
    for row in rows:
        if row.locator not in found:
            continue
        this = (Engagement.account == row.account) & (Engagement.post_id == row.post_id)
        if (post := found[row.locator]) is None:
            removed.append(this)
        elif row.kind in ("post", "reply") and post.text != (row.text or ""):
            here = this & (Engagement.article_id == row.article_id)
            if row.kind == "post" and not row.corpus and not links.is_shared_by(post, row.url):
                removed.append(here)
            else:
                edited.append(update(Engagement).where(here).values(text=post.text))

    write_lock()  # only now, since following a link may be slow
    count = sum(map(remove_engagements, removed))
    for edit in edited:
        db.session.execute(edit)
    db.session.execute(update(CollectedPost).where(*these).values(checked_at=time()))
    db.session.execute(delete(CollectedPost).where(*these, ~exists().where(same_post)))
    # A profile with nothing left to its name goes too, unless it records an accepted dispute.
    idle = ~exists().where(Engagement.account == Account.key)
    db.session.execute(
        delete(Account).where(Account.key.in_({r.account for r in rows}), idle, ~Account.withheld)
    )
    db.session.commit()
    return count
