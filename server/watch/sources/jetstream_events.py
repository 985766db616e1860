"""Turning the payloads of Bluesky's stream into events. A malformed one raises one of `MALFORMED`."""

import re
from datetime import datetime

from server.collectors.base import FIRST_POST_EVER, Json
from server.collectors.bluesky_replies import HIDES_FROM_VISITORS, VISIBILITY, is_opt_out, links_in
from server.watch.events import AccountGone, Event, LinkPost, PostDeleted, Preference, Renamed, Repost

POST, REPOST, PROFILE = "app.bsky.feed.post", "app.bsky.feed.repost", "app.bsky.actor.profile"
COLLECTIONS = (POST, REPOST, PROFILE, VISIBILITY)

_DID = re.compile(r"did:[a-z]+:[\w.:%-]{1,250}", re.ASCII)
_RECORD_KEY = re.compile(r"[\w.:~-]{1,100}", re.ASCII)
_HANDLE = re.compile(r"[a-z0-9.-]{3,253}", re.IGNORECASE | re.ASCII)
_STILL_THERE = ("desynchronized", "throttled")


def _matching(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise ValueError
    return value


def time_of(payload: Json) -> float:
    """When the stream saw it. Authors choose their posts' own dates, so those are ignored."""
    at = datetime.fromisoformat(payload.get("witnessed_at") or payload["time"]).timestamp()
    if at < FIRST_POST_EVER:
        raise ValueError
    return at


def event_in(payload: Json, kind: str, at: float) -> Event | None:
    did = _matching(_DID, payload["did"])
    if kind == "commit":
        return _commit(payload, did, at)
    if kind == "account":
        change = payload["account"]
        if change["active"] is False and change.get("status") not in _STILL_THERE:
            return AccountGone(f"bluesky:{did}")
    elif kind == "identity" and (handle := payload["identity"].get("handle")) not in (None, "handle.invalid"):
        return Renamed(f"bluesky:{did}", _matching(_HANDLE, handle))
    return None


def _commit(payload: Json, did: str, at: float) -> Event | None:
    account, collection, operation = f"bluesky:{did}", payload["collection"], payload["operation"]
    uri = f"at://{did}/{collection}/{_matching(_RECORD_KEY, payload['rkey'])}"
    record = {} if operation == "delete" else payload["record"]
    if collection == POST and operation == "create":
        return _link_post(record, did, uri, at)
    if collection == REPOST and operation == "create":
        original = record["subject"]["uri"]
        return Repost(account, uri, at, f"bluesky:{_matching(_DID, original.split('/')[2])}", original)
    if collection in (POST, REPOST) and operation == "delete":
        return PostDeleted(account, uri)
    if collection == PROFILE:
        labels = [label["val"] for label in (record.get("labels") or {}).get("values", ())]
        return Preference(account, "hides_from_visitors", HIDES_FROM_VISITORS in labels)
    if collection == VISIBILITY:
        return Preference(account, "opts_out", is_opt_out(record))
    return None


def _link_post(record: Json, did: str, uri: str, at: float) -> LinkPost | None:
    text, links = record["text"].replace("\0", ""), links_in(record)
    if not links:
        return None
    thread = [record["reply"][end]["uri"] for end in ("parent", "root")] if record.get("reply") else []
    # An answer in someone else's thread often disputes the link that it carries.
    if not all(post.startswith(f"at://{did}/") for post in thread):
        return None
    embed = record.get("embed", {})
    title = embed.get("media", embed).get("external", {}).get("title", "").strip()
    links = [link.strip() for link in links if "\0" not in link]
    return LinkPost(f"bluesky:{did}", uri, at, links, text, title)
