"""Bluesky's posts and profiles as ours."""

from datetime import datetime

from ml.schema.inputs import AccountInput
from server.collectors.base import Json, Post, kinds_present


def _hidden(profile: Json) -> bool:
    """The owner has asked not to be shown to people who are not logged in."""
    return any(label["val"] == "!no-unauthenticated" for label in profile.get("labels") or ())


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


def parse_post(view: Json) -> Post | None:
    if (author := parse_account(view["author"])) is None:
        return None
    record = view["record"]
    thread = [record["reply"][end]["uri"] for end in ("parent", "root")] if "reply" in record else []
    own_thread = all(uri.startswith(f"at://{author.id}/") for uri in thread)
    return Post(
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


def parse_feed_item(account: AccountInput, item: Json) -> Post | None:
    post = parse_post(item["post"])
    if post and item.get("reason", {}).get("$type", "").endswith("#reasonRepost"):
        return post.reposted(account, item["reason"]["indexedAt"])
    return post if post and post.author.id == account.id else None
