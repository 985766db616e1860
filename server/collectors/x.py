"""X, through tweepy. Every item is billed, so it asks for as few as it can."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ml.schema.inputs import DEFAULT_POSTS, AccountInput
from ml.schema.values import Kind
from server.collectors import x_prices as prices
from server.collectors.base import Collector, Findings, Json, PlatformPost, parse_each
from server.collectors.faults import PlatformError
from server.collectors.spellings import StoryLink
from server.collectors.x_replies import POST_FIELDS, USER_FIELDS, parse_account, parse_post, renamed
from server.collectors.x_search import CROWDED, SMALLEST_PAGE, LinkSearch, is_recent

if TYPE_CHECKING:
    from server.collectors.x_client import XClient

REPOSTS_PER_POST = 5
REACTIONS_PER_LINK = 15
FEED_POSTS = 50
GONE = ("resource-not-found", "not-authorized-for-resource", "resource-unavailable")


class XCollector(Collector):
    name = "x"
    title = "X"
    questions = {  # noqa: RUF012
        "x_bearer_token": "Your app's bearer token",
        "x_daily_cap": "The most to spend in a day, in US dollars",
    }
    terms = (
        "X bills for every post and profile. Its developer terms forbid profiling people, which a badge may "
        "count as, and training models on its data. Read them before you go on."
    )
    cost_per_link = (
        4 * prices.RECENT_COUNT + CROWDED * prices.POST + (DEFAULT_POSTS + REACTIONS_PER_LINK) * prices.USER
    ) / 1000
    cost_per_account = (prices.USER + FEED_POSTS * prices.POST) / 1000
    reactions_per_link = REACTIONS_PER_LINK
    posts_per_lookup = 20

    @cached_property
    def _client(self) -> "XClient":
        from server.collectors.x_client import XClient

        return XClient(self.context)

    def needs(self) -> str | None:
        if self.settings.x_bearer_token:
            return None
        return (
            "X needs a bearer token with prepaid credit. "
            "Run `factlight connect x`, or set FACTLIGHT_X_BEARER_TOKEN."
        )

    def needs_for_accounts(self) -> str | None:
        return self.needs()

    def learns(self) -> str:
        return "The link is sent to X, under this server's developer account."

    def search(self, link: StoryLink, place: Json) -> Iterator[Findings]:
        return LinkSearch(self._client, link.url, place).batches()

    def profiles(self, account_ids: Sequence[str]) -> list[AccountInput]:
        ids = list(account_ids)
        reply = self._client.ask("get_users", prices.USER, len(ids), ids=ids, user_fields=USER_FIELDS)
        return parse_each(parse_account, reply.get("data"))

    def reactions(self, post: PlatformPost, kind: Kind) -> list[PlatformPost]:
        if kind == "repost":
            most = REPOSTS_PER_POST
            reply = self._client.ask(
                "get_retweeters", prices.USER, most, id=post.id, max_results=most, user_fields=USER_FIELDS
            )
            public = [user for user in reply.get("data") or () if not user.get("protected")]
            return parse_each(lambda user: post.reaction("repost", parse_account(user)), public)
        query = f"conversation_id:{post.thread_id or post.id}"
        if post.thread_id not in (None, post.id):  # the rest of its thread would be billed too
            query += f" in_reply_to_tweet_id:{post.id}"
        reply = self._client.ask(
            "search_recent_tweets" if is_recent(post.moment) else "search_all_tweets",
            prices.POST,
            SMALLEST_PAGE,
            query=query,
            start_time=post.created_at,
            max_results=SMALLEST_PAGE,
            tweet_fields=POST_FIELDS,
        )
        return [p.answering(post) for p in parse_each(parse_post, reply.get("data")) if p.id != post.id]

    def account(self, name: str) -> tuple[AccountInput, str]:
        who = {"username": name[1:]} if name.startswith("@") else {"id": name}
        user = self._client.ask("get_user", prices.USER, 1, user_fields=USER_FIELDS, **who).get("data")
        if not user:
            raise self.no_such_account()
        if user.get("protected"):
            raise PlatformError("This X account is protected, so its posts are not public.")
        return parse_account(user), user["id"]

    def feed(self, account: AccountInput, locator: str, place: Json) -> Iterator[list[PlatformPost]]:
        # A repost comes cut short, often without its link, and the original would be billed as well.
        reply = self._client.ask(
            "get_users_tweets",
            prices.POST,
            FEED_POSTS,
            id=locator,
            max_results=FEED_POSTS,
            exclude="retweets,replies",
            tweet_fields=POST_FIELDS,
        )
        yield parse_each(parse_post, reply.get("data"))

    def lookup(self, locators: Sequence[str]) -> dict[str, PlatformPost | None]:
        found, edited = self._posts(locators)
        if edited:  # an edit is a new post with its own id, and X goes on serving the old one
            latest, _ = self._posts(list(edited.values()))
            found |= {old: latest[new] for old, new in edited.items() if new in latest}
        return found

    def _posts(self, ids: Sequence[str]) -> tuple[dict[str, PlatformPost | None], dict[str, str]]:
        reply = self._client.ask("get_tweets", prices.POST, len(ids), ids=list(ids), tweet_fields=POST_FIELDS)
        errors = reply.get("errors") or ()
        found: dict[str, PlatformPost | None] = {
            error.get("resource_id"): None for error in errors if error.get("type", "").endswith(GONE)
        }
        tweets = reply.get("data") or ()
        found |= {post.id: post for post in parse_each(parse_post, tweets)}
        latest = {t["id"]: (renamed(t, "edit_history_tweet_ids") or [t["id"]])[-1] for t in tweets}
        return {i: found[i] for i in ids if i in found}, {
            old: new for old, new in latest.items() if old != new
        }

    def probe(self) -> None:
        self.account("@XDevelopers")

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()
