"""What an account's holder may ask for: a copy of their record, its withdrawal, or its erasure."""

import re
from base64 import b64encode
from contextlib import suppress
from typing import Any, get_args

from sqlalchemy import String, cast, delete, func, or_, select, union, update

from ml.accounts.engagements import account_key
from ml.schema.values import Platform
from ml.support.errors import InputError
from server.database.connection import db, insert_new, write_lock
from server.database.tables.accounts import Account, Handle, SeenLink
from server.database.tables.articles import Article, Engagement
from server.database.tables.desk import Feedback
from server.database.tables.jobs import Job
from server.database.tables.versions import LearnedValue
from server.jobs.queue import UNFINISHED
from server.people.badges import badge_grounds
from server.people.references import parse_reference, resolve, resolve_one
from server.store import accounts
from server.watch import removal

_UNKNOWN = "No such account is stored."
_REFERENCE = re.compile(r"(?:x|bluesky|mastodon|https?):")
_PLATFORM_ID = re.compile(r"x:\d+|bluesky:did:.+|mastodon:https?://.+")


def search(text: str, limit: int) -> list[str]:
    """The account that a reference or a bare id names, and those whose handle holds the text."""
    text = text.replace("\0", "").strip()
    keys = [account_key(platform, text) for platform in get_args(Platform)]
    with suppress(InputError):
        keys.append(resolve_one(text) or "")
    named = db.session.scalars(
        union(*(select(key).where(key.in_(keys)) for key in (Account.key, SeenLink.account)))
    )
    part = text.removeprefix("@").lower()
    handles = select(Handle.account).where(Handle.alias.contains(part, autoescape=True))
    closest_first = handles.group_by(Handle.account).order_by(
        func.min(func.length(Handle.alias)), Handle.account
    )
    found = (
        list(named) if _REFERENCE.match(text) else [*named, *db.session.scalars(closest_first.limit(limit))]
    )
    return list(dict.fromkeys(found))[:limit]


def _disputes(key: str) -> list[Feedback]:
    rows = db.session.scalars(select(Feedback).where(Feedback.account.is_not(None))).all()
    references = [parse_reference(row.account or "") for row in rows]
    keys = resolve(set(references))
    return [row for row, reference in zip(rows, references, strict=True) if keys[reference] == key]


def export(reference: str) -> dict[str, Any]:
    key = resolve_one(reference) or ""

    def rows(*columns: Any, where: Any) -> list[dict[str, Any]]:
        return [row._asdict() for row in db.session.execute(select(*columns).where(where))]

    watched = removal.posts_of(key)
    seen = rows(SeenLink.post_id, SeenLink.posted_at, SeenLink.url, where=SeenLink.account == key)
    if db.session.get(Account, key) is None and not (watched or seen):
        raise InputError(_UNKNOWN)
    [badge] = badge_grounds([key])
    post = (Engagement.kind, Engagement.post_id, Engagement.parent_id, Engagement.created_at, Engagement.text)
    story = (Article.url, Article.title, Article.label, Article.grade.label("site_rating"))
    learned = db.session.scalars(select(LearnedValue).filter_by(account=key))
    return {
        "record": badge.record.model_dump(),
        "withheld": badge.withheld,
        "profile": next(
            iter(rows(Account.created_at, *accounts.PROFILE_COLUMNS, where=Account.key == key)), {}
        ),
        "handles": rows(Handle.alias, Handle.seen_at, where=Handle.account == key),
        "engagements": rows(
            *post,
            Engagement.counts,
            Engagement.picked,
            *story,
            where=(Engagement.account == key) & (Engagement.article_id == Article.id),
        ),
        "watched_posts": watched,
        "seen_links": seen,
        "disputes": [{"comment": d.comment, "state": d.state, "sent_at": d.sent_at} for d in _disputes(key)],
        "learned_values": {value.version: b64encode(value.value).decode() for value in learned},
    }


def _stored_key(reference: str) -> str:
    """An id may be named before it is stored; a handle has to be known, since handles change hands."""
    key = resolve_one(reference)
    if key is None or not (_PLATFORM_ID.fullmatch(key) or db.session.get(Account, key)):
        raise InputError(f"{_UNKNOWN} Write an X handle as x:@handle, or name the account by its id.")
    return key


def withhold(reference: str, withheld: bool) -> None:
    """While withheld, an account shows no badge and its record weighs nothing."""
    write_lock()
    key = _stored_key(reference)
    insert_new(Account, [] if accounts.erased([key]) else [{"key": key}])
    db.session.execute(update(Account).filter_by(key=key).values(withheld=withheld))
    removal.judge_again_without(key)


def erase(reference: str) -> None:
    write_lock()
    key = _stored_key(reference)
    for dispute in _disputes(key):
        db.session.delete(dispute)
    # Finished jobs name accounts too: a collection by handle, and a batch's results by key.
    aliases = db.session.scalars(select(Handle.alias).filter_by(account=key))
    names = [name.partition(":")[2] for name in (key, *aliases)]
    mentions = [
        cast(c, String).icontains(name, autoescape=True) for c in (Job.log, Job.result) for name in names
    ]
    named = ((Job.kind == "collect") & or_(*mentions)) | cast(Job.result, String).contains(
        f'"{key}"', autoescape=True
    )
    db.session.execute(delete(Job).where(Job.state.not_in(UNFINISHED), named))
    removal.forget_accounts([key])
    accounts.erase(key)
    db.session.commit()
