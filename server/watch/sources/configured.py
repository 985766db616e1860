"""The sources and topics that the owner has added, and the ways in which people write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import quote, unquote, urlsplit

from sqlalchemy import delete, func, select

from ml.accounts.engagements import account_key
from ml.claims.words import terms
from ml.inputs.urls import full_url, valid_url
from ml.schema.watch import SourceKind, WatchedSource
from ml.support.errors import InputError
from server.collectors.settings import load_settings
from server.database.connection import db, insert_new, write_lock
from server.database.tables.watch import WatchSource
from server.people.references import parse_reference
from server.settings import current_settings
from server.watch.settings import watch_settings
from server.watch.topics import is_acronym, words_in

MOST_SOURCES = 500
LONGEST_SOURCE = 500
_HOW = (
    "Give a feed's address, a Bluesky or Mastodon account, a Mastodon server, a #tag or a topic's words. "
    "Start with feed:, mastodon:, bluesky: or topic: to say which."
)
_TAG = re.compile(r"(?:mastodon:)?(?:#|tag:#?)(?P<tag>\w+)(?:@(?P<server>\S+))?")
_TAG_PAGE = re.compile(r"(?:mastodon:|tag:)?(?P<server>\S+?)/(?:tags/|#)(?P<tag>[\w%]+)/?")
_BLUESKY_HANDLE = re.compile(r"@[\w-]+(?:\.[\w-]+)+|[\w-]+\.bsky\.social")
_FEED_FILE = re.compile(r"\.(?:rss|atom|xml)$|/(?:rss|feed)/?$")


def understand(text: str) -> tuple[SourceKind, str]:
    """A source's kind, and its one spelling. Asks nobody."""
    text = text.strip()
    if not text or len(text) > LONGEST_SOURCE or not text.isprintable():
        raise InputError(_HOW)
    prefix, _, rest = text.partition(":")
    if prefix == "topic":
        return "topic", _topic(rest)
    if prefix == "feed":
        return "feed", full_url(rest)
    if tag := _TAG.fullmatch(text) or _TAG_PAGE.fullmatch(text):
        return "tag", f"{_server(tag['server'] or _usual_server())}/tags/{quote(unquote(tag['tag']).lower())}"
    if prefix == "mastodon" and "@" not in rest and _is_a_server(rest):
        return "mastodon", _server(rest)
    if not _FEED_FILE.search(text) and (account := _account(text.removeprefix("account:"))):
        return "account", account
    if " " not in text and valid_url(text) and not re.fullmatch(r"(?:\w\.)+\w?", text):
        return ("mastodon", _server(text)) if _is_a_server(text) else ("feed", full_url(text))
    if re.search(r"://|^@|^\w+:\S", text):
        raise InputError(_HOW)
    return "topic", _topic(text)


def _topic(text: str) -> str:
    if not (terms(text) or any(map(is_acronym, words_in(text)))):
        raise InputError("A topic needs a word that stories can be searched for, such as vaccines.")
    return " ".join(word if any(map(is_acronym, words_in(word))) else word.lower() for word in text.split())


def _usual_server() -> str:
    return load_settings(current_settings().home).mastodon_url or watch_settings().watch_mastodon_url


def _is_a_server(text: str) -> bool:
    parts = urlsplit(full_url(text))
    return not parts.path.strip("/") and not parts.query


def _server(text: str) -> str:
    parts = urlsplit(full_url(text))
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"


def _account(text: str) -> str | None:
    reference = None
    with suppress(InputError):
        reference = parse_reference(f"bluesky:{text}" if _BLUESKY_HANDLE.fullmatch(text) else text)
    if reference and reference.platform == "x":
        raise InputError("X charges for each post that is read, so Watch does not follow accounts there.")
    return reference and f"{reference.platform}:{reference.id or (reference.handle or '').lower()}"


def add(text: str) -> WatchedSource:
    kind, value = understand(text)
    write_lock()
    if (db.session.scalar(select(func.count()).select_from(WatchSource)) or 0) >= MOST_SOURCES:
        raise InputError(f"Watch takes at most {MOST_SOURCES} sources and topics. Remove one first.")
    reference = parse_reference(value) if kind == "account" else None
    account = account_key(reference.platform, reference.id) if reference and reference.id else None
    insert_new(WatchSource, [{"kind": kind, "value": value, "account": account}])
    db.session.commit()
    return _shown(db.session.get_one(WatchSource, (kind, value)))


def remove(text: str) -> WatchedSource:
    source = db.session.get(WatchSource, understand(text)) or db.session.get(
        WatchSource, ("topic", text.lower())
    )
    if source is None:
        raise InputError("Watch has no such source or topic. `factlight watch status` lists them.")
    removed = _shown(source)
    db.session.execute(delete(WatchSource).filter_by(kind=source.kind, value=source.value))
    db.session.commit()
    return removed


def listed() -> list[WatchedSource]:
    return list(
        map(_shown, db.session.scalars(select(WatchSource).order_by(WatchSource.kind, WatchSource.value)))
    )


def topics() -> list[str]:
    return list(db.session.scalars(select(WatchSource.value).filter_by(kind="topic")))


def _shown(source: WatchSource) -> WatchedSource:
    return WatchedSource.model_validate(
        {
            "name": source.value if source.kind == "account" else f"{source.kind}:{source.value}",
            "kind": source.kind,
            "value": source.value,
            "read_at": source.read_at and datetime.fromtimestamp(source.read_at, UTC),
            "error": source.error,
        }
    )
