"""The ways in which people name an account."""

import re
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from ml.accounts.engagements import account_key
from ml.schema.values import Platform
from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.accounts import Handle
from server.store.accounts import alias

_X = r"(?:https?://)?(?:www\.|mobile\.)?(?:x|twitter)\.com/"
_BLUESKY = r"(?:bluesky:|(?:https?://)?bsky\.app/profile/)"
_DID = r"(?P<id>did:[a-z]+:[\w.:%-]+)"
_HOST = r"[\w-]+(?:\.[\w-]+)+(?::\d+)?"
_REST = r"(?:[/?#].*)?"
_FORMS: list[tuple[Platform, str]] = [
    ("x", r"x:@(?P<handle>\w+)"),
    ("x", r"x:(?P<id>[^@\s]+)"),
    ("x", _X + r"(?:i/user/|intent/user\?user_id=)(?P<id>\d+)" + _REST),
    ("x", _X + r"@?(?!(?:i|home|search|explore|intent)\b)(?P<handle>\w+)" + _REST),
    ("bluesky", _BLUESKY + _DID + _REST),
    ("bluesky", _BLUESKY + rf"@?(?P<handle>{_HOST})" + _REST),
    ("bluesky", _DID),
    ("mastodon", r"mastodon:(?P<id>https?://\S+)"),
    ("mastodon", rf"(?:mastodon:@?|@)(?P<handle>[\w.-]+@{_HOST})"),
    ("mastodon", rf"(?:https?://)?{_HOST}/@(?P<handle>[\w.-]+@{_HOST})" + _REST),
    ("mastodon", rf"(?:https?://)?(?P<host>{_HOST})/(?:@|users/)(?P<handle>[\w.-]+)" + _REST),
    ("bluesky", r"bluesky:(?P<id>[^@\s]+)"),
    ("mastodon", r"mastodon:(?P<id>[^@\s]+)"),
]
_PATTERNS = [(platform, re.compile(form, re.IGNORECASE)) for platform, form in _FORMS]
MAX_REFERENCE_CHARS = 500


class Reference(NamedTuple):
    platform: Platform
    id: str | None = None
    handle: str | None = None  # Mastodon's is user@host


def parse_reference(text: str) -> Reference:
    text = text.replace("\0", "").strip()
    if len(text) <= MAX_REFERENCE_CHARS:
        for platform, pattern in _PATTERNS:
            if match := pattern.fullmatch(text.replace("%40", "@")):
                parts = match.groupdict()
                handle = f"{parts['handle']}@{parts['host']}" if "host" in parts else parts.get("handle")
                return Reference(platform, parts.get("id"), handle)
    raise InputError(
        "Name an account as x:ID, x:@handle, bluesky:HANDLE_OR_DID, mastodon:user@host or a profile link."
    )


def resolve(references: Collection[Reference]) -> dict[Reference, str | None]:
    """Each reference's account key; None for a handle that was never seen."""
    aliases = {r: alias(r.platform, r.handle) for r in references if r.handle}
    sightings = select(Handle.alias, Handle.account).where(Handle.alias.in_(aliases.values()))
    latest = dict(db.session.execute(sightings.order_by(Handle.seen_at)).all())
    return {r: account_key(r.platform, r.id) if r.id else latest.get(aliases[r]) for r in references}


def resolve_one(text: str) -> str | None:
    reference = parse_reference(text)
    return resolve([reference])[reference]
