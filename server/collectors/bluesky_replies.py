"""Bluesky's posts and profiles as ours."""

import re
from datetime import datetime

from ml.inputs.urls import full_url
from ml.schema.inputs import AccountInput
from server.collectors.base import Json, PlatformPost, kinds_present

VISIBILITY = "app.bsky.actor.contentVisibilityDeclaration"
HIDES_FROM_VISITORS = "!no-unauthenticated"

_KEY_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"
_TIMESTAMP_KEY = re.compile(r"[2-7a-j][2-7a-z]{12}")
_TO_BASE_32 = str.maketrans(_KEY_DIGITS, "0123456789abcdefghijklmnopqrstuv")


def time_in_key(record_key: str) -> float | None:
    """A record's key is usually a TID: its time in microseconds, then ten bits of clock id."""
    if not _TIMESTAMP_KEY.fullmatch(record_key):
        return None
    return (int(record_key.translate(_TO_BASE_32), 32) >> 10) / 1e6


def is_opt_out(declaration: Json) -> bool:
    return declaration.get("hideFromAlgorithmicRecommendations") is True


def data_server_in(did_document: Json) -> str:
    """The address of the server that holds the account (its PDS)."""
    named = [service for service in did_document["service"] if service["id"].endswith("#atproto_pds")]
    return full_url(named[0]["serviceEndpoint"]).rstrip("/")


def _hidden(profile: Json) -> bool:
    """The owner has asked not to be shown to people who are not logged in."""
    return any(label["val"] == HIDES_FROM_VISITORS for label in profile.get("labels") or ())


def parse_account(profile: Json) -> AccountInput | None:
    if _hidden(profile):
        return None
    detailed = "followersCount" in profile
    return AccountInput(
        id=profile["did"],
        platform="bluesky",
        handle=None if profile["handle"] == "handle.invalid" else profile["handle"],
        followers=profile.get("followersCount"),
        following=profile.get("followsCount"),
        posts=profile.get("postsCount"),
        verified=profile.get("verification", {}).get("verifiedStatus") == "valid" if detailed else None,
        created_at=profile.get("createdAt"),
    )


def links_in(record: Json) -> list[str]:
    embed = record.get("embed", {})
    card = embed.get("media", embed).get("external")
    features = [feature for facet in record.get("facets") or () for feature in facet["features"]]
    links = [feature["uri"] for feature in features if feature["$type"].endswith("#link")]
    return list(dict.fromkeys(links + ([card["uri"]] if card else [])))


def sorted_at(view: Json) -> datetime:
    """Bluesky orders by the earlier of the time that the author claims and the time that it saw the post."""
    indexed = datetime.fromisoformat(view["indexedAt"])
    try:
        return min(datetime.fromisoformat(view["record"]["createdAt"]), indexed)
    except (KeyError, ValueError, TypeError):
        return indexed


def parse_post(view: Json) -> PlatformPost | None:
    if (author := parse_account(view["author"])) is None:
        return None
    record = view["record"]
    thread = [record["reply"][end]["uri"] for end in ("parent", "root")] if "reply" in record else []
    own_thread = all(uri.startswith(f"at://{author.id}/") for uri in thread)
    return PlatformPost(
        id=view["uri"],
        locator=view["uri"],
        author=author,
        kind="post" if own_thread else "reply",
        created_at=sorted_at(view),
        text=record["text"],
        links=links_in(record),
        parent_id=thread[0] if thread else None,
        reactions=kinds_present(view.get("repostCount"), view.get("replyCount"), view.get("likeCount")),
    )


def parse_feed_item(account: AccountInput, item: Json) -> PlatformPost | None:
    post = parse_post(item["post"])
    if post and item.get("reason", {}).get("$type", "").endswith("#reasonRepost"):
        return post.reposted(account, item["reason"]["indexedAt"])
    return post if post and post.author.id == account.id else None
