"""Collecting on one platform, in steps that can be taken up again after a pause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ml.records import DEFAULT_POSTS, AccountInput
from server.collectors.base import Collector, Json, Post
from server.collectors.faults import PlatformError
from server.collectors.links import LINKS_PER_POST, Links


class Share(NamedTuple):
    url: str
    post: Post


class Keep(Protocol):
    def __call__(self, shares: Sequence[Share], profiles: Sequence[AccountInput] = ()) -> None:
        """Store these for good. Storing the same thing twice changes nothing."""


@dataclass
class Gathering:
    collector: Collector
    links: Links
    keep: Keep
    state: Json
    report: Callable[[str], None] = lambda message: None
    checkpoint: Callable[[], None] = lambda: None  # called where `state` says no more than has been kept

    def link(self, url: str) -> None:
        """The earliest posts that carry the link, then their authors' profiles, then the reactions."""
        state, collector = self.state, self.collector
        if not state.get("searched"):
            self._search(url)
            self.checkpoint()
        posts = [Post.model_validate(post) for post in state["posts"]]
        if posts and not state.get("profiled"):
            self.keep([], collector.profiles(list(dict.fromkeys(post.author.id for post in posts))))
            state["profiled"] = True
        wanted = [(post, kind) for post in posts if post.kind == "post" for kind in post.reactions]
        for post, kind in wanted[state.setdefault("asked", 0) :]:
            if state.setdefault("reactions", 0) >= collector.reactions_per_link:
                break
            self.checkpoint()
            self.report(f"Reading reactions on {collector.title}")
            try:
                reactions = collector.reactions(post, kind)
            except PlatformError as error:
                if error.status not in (400, 403, 404, 410):  # deleted since, or closed to us
                    raise
                reactions = []
            self.keep([Share(url, reaction) for reaction in reactions])
            state.update(asked=state["asked"] + 1, reactions=state["reactions"] + len(reactions))

    def _search(self, url: str) -> None:
        state = self.state
        seen = {post.id: post for post in map(Post.model_validate, state.get("posts", ()))}
        try:
            for batch in self.collector.search(url, state.setdefault("place", {})):
                seen |= {post.id: post for post in batch.posts}
                self.report(f"Searching {self.collector.title}: {len(seen)} posts seen")
                settled = self._earliest(url, (p for p in seen.values() if p.moment < batch.complete_before))
                if sum(post.kind == "post" for post in settled) == DEFAULT_POSTS:
                    break
            state["searched"] = True
        except PlatformError:
            self._keep_earliest(url, seen.values())
            raise
        self._keep_earliest(url, seen.values())

    def _keep_earliest(self, url: str, seen: Iterable[Post]) -> None:
        earliest = self._earliest(url, seen)
        self.keep([Share(url, post) for post in earliest])
        self.state["posts"] = [post.model_dump(mode="json", exclude_defaults=True) for post in earliest]

    def _earliest(self, url: str, candidates: Iterable[Post]) -> list[Post]:
        """The first ten posts, and up to ten replies that carried the link before the last of them."""
        posts: list[Post] = []
        replies: list[Post] = []
        for post in sorted(candidates, key=lambda post: (post.moment, len(post.id), post.id)):
            group = posts if post.kind == "post" else replies
            if post.kind != "repost" and len(group) < DEFAULT_POSTS and self.links.carries(post, url):
                group.append(post)
            if len(posts) == DEFAULT_POSTS:
                break
        return posts + replies

    def account(self, name: str) -> None:
        """The account's recent posts that hold links."""
        state = self.state
        if "account" not in state:
            profile, feed = self.collector.account(name)
            self.keep([], [profile])
            state.update(account=profile.model_dump(mode="json"), feed=feed, read=0, links=0)
        profile = AccountInput.model_validate(state["account"])
        for posts in self.collector.feed(profile, state["feed"], state.setdefault("place", {})):
            self.links.follow(link for post in posts for link in post.links[:LINKS_PER_POST])  # all at once
            shares = [Share(url, post) for post in posts for url in self.links.of(post)]
            self.keep(shares)
            state.update(read=state["read"] + len(posts), links=state["links"] + len(shares))
            self.report(f"Read {state['read']} posts on {self.collector.title}")
