"""What an account's holder may ask for: a copy of their record, its withdrawal, or its erasure."""

import re
from base64 import b64encode
from typing import Any

from sqlalchemy import String, cast, delete, or_, select, update

from ml.errors import InputError
from server.checking.accounts import look_up_accounts
from server.database.connection import db, insert_new, write_lock
from server.database.tables.accounts import Account, Handle
from server.database.tables.articles import Article, Engagement
from server.database.tables.jobs import Job
from server.database.tables.labels import Feedback
from server.database.tables.versions import LearnedValue
from server.jobs.queue import UNFINISHED
from server.people.references import parse_reference, resolve, resolve_one
from server.store import accounts

_UNKNOWN = "No such account is stored."
_PLATFORM_ID = re.compile(r"x:\d+|bluesky:did:.+|mastodon:https?://.+")


def search(text: str, limit: int = 25) -> list[str]:
    """The keys of the account that a reference names, or of those whose handle holds this text."""
    try:
        query = select(Account.key).filter_by(key=resolve_one(text))
    except InputError:
        part = text.strip().removeprefix("@").replace("\0", "").lower()
        query = select(Handle.account).where(Handle.alias.contains(part, autoescape=True)).distinct()
    return list(db.session.scalars(query.limit(limit)))


def _disputes(key: str) -> list[Feedback]:
    rows = db.session.scalars(select(Feedback).where(Feedback.account.is_not(None))).all()
    references = [parse_reference(row.account or "") for row in rows]
    keys = resolve(set(references))
    return [row for row, reference in zip(rows, references, strict=True) if keys[reference] == key]


def export(reference: str) -> dict[str, Any]:
    account = db.session.get(Account, resolve_one(reference) or "")
    if account is None:
        raise InputError(_UNKNOWN)
    key = account.key

    def rows(*columns: Any, where: Any) -> list[dict[str, Any]]:
        return [row._asdict() for row in db.session.execute(select(*columns).where(where))]

    post = (Engagement.kind, Engagement.post_id, Engagement.parent_id, Engagement.created_at, Engagement.text)
    story = (Article.url, Article.title, Article.label, Article.grade.label("site_rating"))
    learned = db.session.scalars(select(LearnedValue).filter_by(account=key))
    return {
        "record": look_up_accounts([key], with_stories=True)[0].model_dump(),
        "withheld": account.withheld,
        "profile": rows(Account.created_at, *accounts.PROFILE_COLUMNS, where=Account.key == key)[0],
        "handles": rows(Handle.alias, Handle.seen_at, where=Handle.account == key),
        "engagements": rows(
            *post, *story, where=(Engagement.account == key) & (Engagement.article_id == Article.id)
        ),
        "disputes": [{"comment": d.comment, "state": d.state, "sent_at": d.sent_at} for d in _disputes(key)],
        "learned_values": {value.version: b64encode(value.value).decode() for value in learned},
    }


def _meant(reference: str) -> str:
    """An id may be named before it is stored; a handle has to be known, since handles change hands."""
    key = resolve_one(reference)
    if key is None or not (_PLATFORM_ID.fullmatch(key) or db.session.get(Account, key)):
        raise InputError(f"{_UNKNOWN} Write an X handle as x:@handle, or name the account by its id.")
    return key


def withhold(reference: str, withheld: bool) -> None:
    """While withheld, an account shows no badge and its record weighs nothing."""
    write_lock()
    key = _meant(reference)
    insert_new(Account, [] if accounts.erased([key]) else [{"key": key}])
    db.session.execute(update(Account).filter_by(key=key).values(withheld=withheld))


def erase(reference: str) -> None:
    write_lock()
    key = _meant(reference)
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
    accounts.erase(key)
    db.session.commit()
