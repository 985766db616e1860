"""Labelled stories as the database would hold them, so that training sees the evidence that serving will."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from ml.credibility import Share, Tally, tally
from ml.evidence import Evidence, Story, early_window
from ml.readable import why_unreadable
from ml.records import DEFAULT_POSTS, Source
from ml.sources.places import place_of


def bare_evidence(story: Story, posts: int = DEFAULT_POSTS) -> Evidence:
    """The story as a new install would see it: no records of any kind."""
    on_platform = story.url and place_of(story.url).is_platform
    return Evidence(
        title=story.title,
        text=story.text,
        unreadable=why_unreadable(story.title, story.text),
        window=early_window(story.engagements, posts),
        source=Source(site=story.site, grade="platform" if on_platform else None) if story.site else None,
    )


class History:
    def __init__(self, stories: Iterable[Story]) -> None:
        shares: dict[str, list[Share]] = defaultdict(list)
        by_site = set()
        share = cache(Share)
        for story in stories:
            by_site.add((story.site, story.story, story.label))
            for engagement in story.engagements:
                shares[engagement.account].append(share(story.story, engagement.kind, story.label))
        self.tally = cache(lambda account: tally(shares.get(account, ())))
        self.sites = Counter((site, label) for site, _, label in by_site)

    def inform(
        self, bare: Evidence, learned: Mapping[str, bytes], without: "History | None" = None
    ) -> Evidence:
        """The evidence with its sharers' and its site's records, less those from the stories in `without`."""
        tallies: dict[str, Tally] = {e.account: self.tally(e.account) for e in bare.window}
        if without:
            tallies = {account: record.without(without.tally(account)) for account, record in tallies.items()}
        source = None
        if bare.source:
            real, fake = (
                self.sites[key] - (without.sites[key] if without else 0)
                for key in ((bare.source.site, "real"), (bare.source.site, "fake"))
            )
            source = bare.source.model_copy(update={"real_stories": real, "fake_stories": fake})
        rows = {account: learned[account] for account in tallies if account in learned}
        return Evidence(bare.title, bare.text, bare.unreadable, bare.window, tallies, rows, source)
