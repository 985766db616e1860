"""Storing events. The caller commits, so that they and the source's position are one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from time import time
from typing import Any

from sqlalchemy import bindparam, func, select

from ml.accounts.shares import passes_on
from ml.inputs.urls import is_front_page, plain_url, url_key, valid_url
from ml.schema.inputs import AccountInput
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.accounts import Account, SeenLink
from server.database.tables.watch import WatchLink, WatchPost, WatchSource, WatchState
from server.store import seen_links
from server.store.accounts import save_accounts
from server.store.keys import link_key
from server.watch import links, post_texts, removal, state
from server.watch.events import (
    AccountGone,
    Arrival,
    Event,
    LinkPost,
    PostDeleted,
    Preference,
    Renamed,
    Repost,
)
from server.watch.links import FIRST_CHECK_AT, FIRST_POSTS, Link
from server.watch.posts import KeptPost, kept_posts
from server.watch.visibility import UNNAMED, hidden, note_preferences

_LONGEST_LINK = 1_000
_BYTES_FOR_A_SHARE = 2_000  # at most, with its link and its account's record
_POSTS_AT_ONCE = 1_500  # few enough for their parsed links to stay cached from one step to the next
_INSTANT = 1e-6
# Much posted, and never a story: other posts, and the pictures that Bluesky's app attaches as links.
_NO_STORIES = ("bsky.app/", "go.bsky.app/", "tenor.com/", "media.tenor.com/", "static.klipy.com/")
_LINKS_POSTED = (
    select(WatchPost.post_id, WatchLink.url)
    .join(WatchLink)
    .where(WatchPost.account.in_(bindparam("accounts")))
)


def take(events: Iterable[Event]) -> None:
    by_kind: dict[type, list[Any]] = defaultdict(list)
    for event in events:
        by_kind[type(event)].append(event)
    if not by_kind:
        return
    write_lock()
    note_preferences(by_kind[Preference])
    gone = {e.account for e in by_kind[AccountGone]} | {e.account for e in by_kind[Preference] if e.value}
    deleted = set(by_kind[PostDeleted])
    removal.forget_accounts(gone)
    removal.forget_posts(deleted)
    _rename(by_kind[Renamed])

    def wanted(shares: Sequence[LinkPost]) -> list[LinkPost]:
        left_out = gone | hidden({share.account for share in shares})
        return [s for s in shares if s.account not in left_out and (s.account, s.post_id) not in deleted]

    for posts in chunks(by_kind[LinkPost], _POSTS_AT_ONCE):
        _take_posts(wanted(posts))
    for reposts in chunks(_with_originals(by_kind[Repost]), _POSTS_AT_ONCE):
        _take_posts(wanted(reposts))
    _take_arrivals(by_kind[Arrival])


@lru_cache(maxsize=4_096)
def story_address(url: str) -> str | None:
    """The link without wrappers and trackers, which may name who shared it; None if it is no story's."""
    if len(url) > _LONGEST_LINK or not valid_url(url):
        return None
    return None if is_front_page(url) or url_key(url).startswith(_NO_STORIES) else plain_url(url)


def _stories_in(share: LinkPost) -> dict[str, str | None]:
    if share.story_key:
        return {share.story_key: next(iter(share.links), None)}
    if not passes_on(share.text, share.links, share.title):
        return {}
    return {link_key(url): address for url in share.links if (address := story_address(url))}


def _take_posts(shares: Sequence[LinkPost]) -> None:
    if not shares:
        return
    # SQLite reuses the ids of the last rows once they are deleted, and vetting must not skip the new ones.
    last_id = select(func.coalesce(func.max(SeenLink.id), 0)).scalar_subquery()
    state.change(WatchState.vetted_up_to > last_id, vetted_up_to=last_id)
    seen_links.note_posts(
        seen_links.SeenPost(share.account, share.post_id, share.at, share.links, share.text)
        for share in shares
        if not share.account.startswith(UNNAMED)
    )
    mentions = [(share, key, url) for share in shares for key, url in _stories_in(share).items()]
    known = links.load_followed({key for _, key, _ in mentions})
    kept = kept_posts({link.key for link in known.values()})
    listed = dict(db.session.execute(select(WatchSource.account, WatchSource.value)).all())
    new_posts = []
    for share, key, url in mentions:
        if key not in known:
            known[key] = Link(key, url, first_at=share.at or 0, last_at=share.at or 0)
        link = known[key]
        if share.is_repost:
            link.count(share.at or link.last_at, reposts=1)
        elif post := _count_post(link, kept[link.key], share):
            new_posts.append(post._asdict())
        _check_on_arrival(link, share.found_by if share.is_polled else listed.get(share.account))
    links.save(known.values())
    insert_new(WatchPost, new_posts)
    state.add_bytes_used(len(shares) * _BYTES_FOR_A_SHARE)


def _count_post(link: Link, kept: list[KeptPost], share: LinkPost) -> KeptPost | None:
    """Returns the post if it is one of the link's first."""
    if any(post.post_id == share.post_id and post.account == share.account for post in kept):
        return None
    at = share.at
    if at is not None and not share.is_polled and link.reach:
        at = max(at, link.last_at + _INSTANT)  # so that sorting by time gives the stream's own order
    link.count(at or link.last_at, posts=1)
    accounts = {post.account for post in kept}
    if link.full or (share.account in accounts and len(kept) >= FIRST_POSTS):
        return None
    looked_up_at = time() if share.locator else None
    text = share.text[: post_texts.LONGEST]
    if share.is_streamed:
        post_texts.remember(share.post_id, text)
    if share.is_streamed or share.account.startswith(UNNAMED):
        text = ""
    kept.append(
        KeptPost(link.key, share.account, share.post_id, at, text, share.handle, share.locator, looked_up_at)
    )
    is_new_account = share.account not in accounts
    accounts.add(share.account)
    link.full = len(accounts) >= FIRST_POSTS
    has_spread = link.is_story or len(accounts) >= FIRST_CHECK_AT
    if has_spread and (len(kept) >= FIRST_POSTS or (is_new_account and len(accounts) == FIRST_CHECK_AT)):
        link.ask_for_check()
    return kept[-1]


def _check_on_arrival(link: Link, found_by: str | None) -> None:
    if found_by and not link.found_by:
        link.found_by = found_by
        link.ask_for_check()


def _with_originals(reposts: Sequence[Repost]) -> Iterator[LinkPost]:
    """The reposts of kept posts. Nothing tells what the others carry."""
    originals: dict[str, list[str]] = defaultdict(list)
    for chunk in chunks({repost.original_account for repost in reposts}):
        for post_id, url in db.session.connection().execute(_LINKS_POSTED, {"accounts": chunk}).all():
            originals[post_id].append(url or "")
    for repost in reposts:
        if urls := originals.get(repost.original_id):
            yield LinkPost(repost.account, repost.post_id, repost.at, urls, is_repost=True)


def _take_arrivals(arrivals: Sequence[Arrival]) -> None:
    offered = {link_key(url): (url, arrival) for arrival in arrivals if (url := story_address(arrival.url))}
    known = links.load_followed(offered)
    for key, (url, arrival) in offered.items():
        link = known.setdefault(
            key, Link(key, url, min(arrival.published or arrival.at, arrival.at), arrival.at)
        )
        if arrival.posts > link.posts or not link.found_by:
            link.count(arrival.at, posts=max(arrival.posts - link.posts, 0))
        _check_on_arrival(link, arrival.found_by)
    links.save(known.values())


def _rename(renamed: Sequence[Renamed]) -> None:
    """Only accounts that are already stored: the stream names every account that changes its handle."""
    handles = dict(renamed)
    for chunk in chunks(handles):
        stored = db.session.scalars(select(Account.key).where(Account.key.in_(chunk)))
        profiles = [
            AccountInput(id=key.partition(":")[2], platform="bluesky", handle=handles[key]) for key in stored
        ]
        save_accounts(profiles, time())
