"""X's posts and users as ours. Its schema has renamed fields that its guides have not, so both are read."""

from typing import Any

from ml.inputs.urls import host_of, valid_url
from ml.schema.inputs import AccountInput
from server.collectors.base import Json, PlatformPost, kinds_present

POST_FIELDS = (
    "author_id,conversation_id,created_at,entities,in_reply_to_user_id,note_tweet,public_metrics,"
    "referenced_tweets"
)
USER_FIELDS = "created_at,location,protected,public_metrics,verified"


def renamed(item: Json, old_name: str) -> Any:
    return item.get(old_name, item.get(old_name.replace("tweet", "post")))


def parse_account(user: Json) -> AccountInput:
    metrics = user.get("public_metrics", {})
    return AccountInput.model_validate(
        {
            "id": user["id"],
            "handle": user["username"],
            "followers": metrics.get("followers_count"),
            "following": metrics.get("following_count"),
            "posts": renamed(metrics, "tweet_count"),
            "verified": user.get("verified"),
            "has_location": bool(user.get("location")),
            "created_at": user.get("created_at"),
        }
    )


def _links(*parts: Json) -> list[str]:
    entities = [entity for part in parts for entity in part.get("entities", {}).get("urls", ())]
    links = [valid_url(e.get("unwound_url") or e.get("expanded_url") or e["url"]) for e in entities]
    # Photos and quoted posts are listed as links too.
    return list(dict.fromkeys(link for link in links if link and host_of(link) != "x.com"))


def parse_post(tweet: Json) -> PlatformPost:
    note = renamed(tweet, "note_tweet") or {}
    referenced = {item["type"]: item["id"] for item in renamed(tweet, "referenced_tweets") or ()}
    repost_of = referenced.get("retweeted") or referenced.get("reposted")
    answers_another = "replied_to" in referenced and tweet.get("in_reply_to_user_id") != tweet["author_id"]
    metrics = tweet.get("public_metrics", {})
    return PlatformPost(
        id=tweet["id"],
        locator=tweet["id"],
        author=AccountInput(id=tweet["author_id"]),
        kind="repost" if repost_of else "reply" if answers_another else "post",
        created_at=tweet["created_at"],
        text="" if repost_of else note.get("text", tweet["text"]),
        links=_links(tweet, note),
        parent_id=repost_of or referenced.get("replied_to"),
        thread_id=tweet.get("conversation_id"),
        reactions=kinds_present(renamed(metrics, "retweet_count"), metrics.get("reply_count")),
    )
