"""Labelled stories as the database would hold them, so that training sees the evidence that serving will."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import orjson

from ml.accounts.credibility import Share, tally
from ml.accounts.engagements import early_window, first_posts
from ml.corpora.story import Story
from ml.inputs.readable import read_text
from ml.retrained.features import early_key
from ml.schema.inputs import DEFAULT_POSTS
from ml.schema.results import Source
from ml.sites.places import place_of
from ml.verdict.evidence import Evidence


def bare_evidence(story: Story, posts: int = DEFAULT_POSTS) -> Evidence:
    """The story as a new install would see it: no records of any kind."""
    on_platform = story.url and place_of(story.url).is_platform
    return Evidence(
        *read_text(story.title, story.text),
        window=early_window(story.engagements, posts),
        source=Source(site=story.site, grade="platform" if on_platform else None) if story.site else None,
    )


class History:
    def __init__(self, stories: Iterable[Story]) -> None:
        shares: dict[str, list[Share]] = defaultdict(list)
        by_site, early, share = set(), set(), cache(Share)
        for story in stories:
            by_site.add((story.site, story.story, story.label))
            for engagement in story.engagements:
                shares[engagement.account].append(share(story.story, engagement.kind, story.label))
            keys = {early_key(story.label, site) for site in (None, story.site) if story.label}
            first = [post for post in first_posts(story.engagements, DEFAULT_POSTS) if post.kind == "post"]
            early |= {(post.account, key, story.story) for post in first for key in keys}
        self._tally = cache(lambda account: tally(shares.get(account, ())))
        self._sites = Counter((site, label) for site, _, label in by_site)
        self._early: dict[str, Counter[str]] = defaultdict(Counter)
        for account, key, _ in sorted(early):
            self._early[account][key] += 1

    def learned(self) -> dict[str, bytes]:
        """Each account's counts of early shares, as a row of its own, so that it can be erased."""
        return {account: orjson.dumps(counts) for account, counts in self._early.items()}

    def inform(self, batch: Sequence[Evidence], without: Iterable[Story] = ()) -> list[Evidence]:
        """The evidence with its sharers' and its site's records, less what the stories in `without` gave."""
        own, accounts = History(without), {e.account for bare in batch for e in bare.window}
        tallies = {account: self._tally(account).without(own._tally(account)) for account in accounts}
        learned = {a: orjson.dumps(self._early[a] - own._early[a]) for a in accounts if a in self._early}
        sites = self._sites - own._sites

        def with_record(source: Source) -> Source:
            counts = {f"{label}_stories": sites[source.site, label] for label in ("fake", "real")}
            return source.model_copy(update=counts)

        return [
            replace(bare, tallies=tallies, learned=learned, source=bare.source and with_record(bare.source))
            for bare in batch
        ]
