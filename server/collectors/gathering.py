"""Collecting on one platform, in steps that can be taken up again after a pause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, Protocol

from ml.schema.inputs import DEFAULT_POSTS, AccountInput
from ml.support.errors import InputError
from server.collectors.base import Collector, Json, PlatformPost
from server.collectors.faults import MALFORMED, OptedOut, PlatformError, RateLimited
from server.collectors.links import LINKS_PER_POST, Links
from server.collectors.progress import FeedProgress, Progress
from server.collectors.spellings import StoryLink

SHARERS_POSTS = 100  # read of each first sharer
EARLY_REACTORS = 25  # kept of each post and kind; checking each one's opt-out takes requests


class StoryPost(NamedTuple):
    """A post or a reaction, with the link of the story that it is stored under."""

    url: str
    post: PlatformPost


class Store(Protocol):
    def keep(
        self, shares: Sequence[StoryPost], profiles: Sequence[AccountInput] = (), *, picked: bool = False
    ) -> None:
        """Store these for good, `picked` if found by searching for their link. A repeat changes nothing."""

    def mark_read(self, account: AccountInput) -> None:
        """The account's own recent posts are stored, so its record is a fair sample."""

    def forget(self, platform: str, account_id: str) -> None:
        """Delete what was kept of an account."""

    def is_erased(self, account: AccountInput) -> bool: ...

    def is_hidden(self, account: AccountInput) -> bool:
        """Whether it is already known here to hide, to have opted out, or to be withheld or erased."""


@dataclass
class Gathering:
    collector: Collector
    links: Links
    store: Store
    state: Progress
    report: Callable[[str], None] = lambda message: None
    checkpoint: Callable[[], None] = lambda: (
        None
    )  # saves `state`; called only once what it describes is stored

    def link(self, link: StoryLink, watched: Sequence[PlatformPost] = ()) -> None:
        """The earliest posts that carry the link, their authors' profiles and records, and the reactions.

        If any of the `watched` posts can be shown, they stand in for a search, and nobody is told the link.
        """
        state = self.state
        if watched and not state.get("searched"):
            self._take_watched(link.url, watched)
        if not state.get("searched"):
            self._search(link)
            self.checkpoint()
        posts = [PlatformPost.model_validate(post) for post in state["posts"]]
        if posts and not state.get("profiled"):
            self.store.keep(
                [], self.collector.profiles(list(dict.fromkeys(post.author.id for post in posts)))
            )
            state["profiled"] = True
        posts = [post for post in posts if post.kind == "post"]
        if not self.collector.cost_per_account:
            self._read_sharers([post.author for post in posts])
        self._read_reactions(link.url, posts)

    def _take_watched(self, url: str, watched: Sequence[PlatformPost]) -> None:
        """A post from the stream does not say whether its author hides, so the profile decides."""
        ids = list(dict.fromkeys(post.author.id for post in watched))
        shown = {author.id: author for author in self.collector.profiles(ids)}
        posts = [p.model_copy(update={"author": shown[p.author.id]}) for p in watched if p.author.id in shown]
        self._keep_earliest(url, posts)
        if self.state["kept"]:
            self.state.update({"searched": True, "profiled": True, "watched": True})

    def _search(self, link: StoryLink) -> None:
        state, url = self.state, link.url
        seen = {post.id: post for post in map(PlatformPost.model_validate, state.get("posts", ()))}
        try:
            for batch in self.collector.search(link, state.setdefault("place", {})):
                seen |= {post.id: post for post in batch.posts}
                self.report(f"Searching {self.collector.title}: {len(seen)} posts seen")
                settled = self._earliest(url, (p for p in seen.values() if p.moment < batch.complete_before))
                if sum(post.kind == "post" for post in settled) == DEFAULT_POSTS:
                    break
            self._keep_earliest(url, seen.values())
        except PlatformError:
            # The search resumes past these posts, so save them, with spares for authors who have opted out.
            state["posts"] = _saved(self._earliest(url, seen.values(), most=3 * DEFAULT_POSTS, vetted=False))
            self._keep_earliest(url, seen.values())
            raise
        state["searched"] = True

    def _keep_earliest(self, url: str, seen: Iterable[PlatformPost]) -> None:
        earliest = self._earliest(url, seen)
        self.store.keep([StoryPost(url, self.links.resolved(post)) for post in earliest], picked=True)
        self.state.update({"posts": _saved(earliest), "kept": len(earliest)})

    def _earliest(
        self, url: str, candidates: Iterable[PlatformPost], most: int = DEFAULT_POSTS, vetted: bool = True
    ) -> list[PlatformPost]:
        """The first posts that pass the link on, and as many replies that carried it before the last one."""
        posts: list[PlatformPost] = []
        replies: list[PlatformPost] = []
        for post in sorted(candidates, key=lambda post: (post.moment, len(post.id), post.id)):
            group = posts if post.kind == "post" else replies
            if (
                post.kind != "repost"
                and len(group) < most
                and self.links.is_shared_by(post, url)
                and not (vetted and self._is_left_out(post.author))
            ):
                group.append(post)
            if len(posts) == most:
                break
        return posts + replies

    def _is_left_out(self, author: AccountInput) -> bool:
        return self.store.is_hidden(author) or bool(self.collector.opted_out([author.id]))

    def _read_sharers(self, authors: Sequence[AccountInput]) -> None:
        """A post that was searched for says nothing of its author, so their own recent posts are read."""
        feeds = self.state.setdefault("sharers", {})
        for author in authors:
            feed = feeds.setdefault(author.id, {})
            if "whole" in feed:
                continue
            try:
                self._read_feed(author.id, feed, SHARERS_POSTS)
                feeds[author.id] = {"whole": True}
            except RateLimited:
                raise
            except (PlatformError, *MALFORMED):  # one account or its server must not cost the others
                feeds[author.id] = {"whole": False}
            self.report(f"Reading the sharers' recent posts on {self.collector.title}: {len(feeds)} so far")
            self.checkpoint()

    def _read_reactions(self, url: str, posts: Sequence[PlatformPost]) -> None:
        state, collector = self.state, self.collector
        wanted = [(post, kind) for post in posts for kind in post.reactions]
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
            reactions = self._without_opted_out(reactions, before=posts[-1].moment)
            self.store.keep([StoryPost(url, reaction) for reaction in reactions], picked=True)
            state.update({"asked": state["asked"] + 1, "reactions": state["reactions"] + len(reactions)})

    def _without_opted_out(self, reactions: Sequence[PlatformPost], before: float) -> list[PlatformPost]:
        """Only a reaction that came before the last of the first posts is shown and bears on the verdict."""
        early = sorted((post for post in reactions if post.moment < before), key=lambda post: post.moment)
        left = self.collector.opted_out([post.author.id for post in early[:EARLY_REACTORS]])
        late = [post for post in reactions if post.moment >= before]
        return [post for post in early[:EARLY_REACTORS] + late if post.author.id not in left]

    def account(self, name: str) -> None:
        """The account's recent posts that hold links."""
        self._read_feed(name, self.state, inf)

    def _read_feed(self, name: str, state: FeedProgress, enough: float) -> None:
        if "account" not in state:
            try:
                profile, feed = self.collector.account(name)
            except OptedOut as refusal:
                self.store.forget(self.collector.name, refusal.account_id)
                raise
            if self.store.is_erased(profile):
                raise InputError("This account was erased from this server, so it is not collected.")
            self.store.keep([], [profile])
            state.update({"account": profile.model_dump(mode="json"), "feed": feed, "read": 0, "links": 0})
        profile = AccountInput.model_validate(state["account"])
        for posts in self.collector.feed(profile, state["feed"], state.setdefault("place", {})):
            self.links.follow(link for post in posts for link in post.links[:LINKS_PER_POST])  # all at once
            shares = [
                StoryPost(url, self.links.resolved(post)) for post in posts for url in self.links.of(post)
            ]
            self.store.keep(shares)
            state.update({"read": state["read"] + len(posts), "links": state["links"] + len(shares)})
            self.report(f"Read {state['read']} posts on {self.collector.title}")
            if state["read"] >= enough:
                break
        self.store.mark_read(profile)


def _saved(posts: Iterable[PlatformPost]) -> list[Json]:
    return [post.model_dump(mode="json", exclude_defaults=True) for post in posts]
