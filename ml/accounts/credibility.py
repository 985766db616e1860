"""An account's record: the second paper's points, and a badge that predicts its next shares."""

from collections.abc import Iterable
from math import sqrt
from operator import add
from typing import NamedTuple

from ml.schema.results import AccountEvidence, AccountResult
from ml.schema.values import Badge

POINT = 0.1
MIN_STORIES = 3
MIN_LINKS = 6

_NO_FAIR_SAMPLE = "Searches for those links found them, so they earn no badge until its own posts are read."
_EARNED_BY: dict[tuple[Badge, bool], str] = {
    ("not_credible", True): "Clearly more than two thirds of its checked stories were false.",
    ("not_credible", False): "Clearly more than a third of its rated links went to low-rated sites.",
    ("credible", True): "Clearly less than a third of its checked stories were false.",
    ("credible", False): "Clearly less than a quarter of its rated links went to low-rated sites.",
    ("strongly_credible", True): "It has shared many checked stories, and hardly any were false.",
}


class Share(NamedTuple):
    """One engagement, with what is known of its story."""

    story: str
    kind: str
    label: str | None
    grade: str | None = None
    picked: bool = False  # found by searching for the link, and the account's own posts have not been read
    site: str | None = None
    score: float | None = None  # the site's, from 0 (worst) to 1
    posted_at: float | None = None


class Tally(NamedTuple):
    """Counts of distinct stories. They add up over stories, so one story can be left out by subtraction."""

    real_stories: int = 0
    fake_stories: int = 0
    real_tenths: int = 0  # the paper's points, kept whole
    fake_tenths: int = 0
    rated_links: int = 0
    low_rated_links: int = 0
    picked_fake_stories: int = 0  # how many of the bad ones are known only from a search
    picked_low_links: int = 0

    def unpicked(self) -> "Tally":
        """What may be held against the account. We search for suspect links, so those are no fair sample."""
        stories, links = self.picked_fake_stories, self.picked_low_links
        if not (stories or links):
            return self
        return self.without(Tally(0, stories, 0, 0, links, links, stories, links))

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))

    def without(self, other: "Tally") -> "Tally":
        return Tally(*(max(mine - theirs, 0) for mine, theirs in zip(self, other, strict=True)))


def tally(shares: Iterable[Share]) -> Tally:
    """Count one account's shares. A reply may be a correction, so it earns points but is no share."""
    distinct = set(shares)
    engaged = {(s.story, s.kind, s.label) for s in distinct}
    shared = {(s.story, s.label) for s in distinct if s.kind != "reply"}
    # A story that is labelled both ways says nothing about who shared it.
    disputed = {story for story, label in shared if label == "fake" and (story, "real") in shared}
    shared = {(story, label) for story, label in shared if story not in disputed}
    links = {
        (s.story, s.grade)
        for s in distinct
        if s.kind != "reply" and s.label is None and s.grade in ("low", "mixed", "high")
    }
    fake = {story for story, label in shared if label == "fake"}
    low = {story for story, grade in links if grade == "low"}
    unpicked = {s.story for s in distinct if s.kind != "reply" and not s.picked}
    return Tally(
        real_stories=sum(label == "real" for _, label in shared),
        fake_stories=len(fake),
        real_tenths=sum(2 if kind == "repost" else 1 for _, kind, label in engaged if label == "real"),
        fake_tenths=sum(label == "fake" for _, _, label in engaged),
        rated_links=len(links),
        low_rated_links=len(low),
        picked_fake_stories=len(fake - unpicked),
        picked_low_links=len(low - unpicked),
    )


def _smoothed(bad: int, total: int) -> tuple[float, float]:
    """The mean and the spread of a bad share, under a uniform prior."""
    mean = (bad + 1) / (total + 2)
    return mean, sqrt(mean * (1 - mean) / (total + 3))


def _badge_from_stories(fake: int, total: int) -> Badge:
    if total < MIN_STORIES:
        return "unknown"
    mean, spread = _smoothed(fake, total)
    if mean - spread >= 0.68:
        return "not_credible"
    if mean + spread <= 0.15:
        return "strongly_credible"
    return "credible" if mean + spread <= 1 / 3 else "unknown"


def _badge_from_links(low: int, total: int) -> Badge:
    """A site's rating says less than a story's label: it takes more links, and earns no top badge."""
    if total < MIN_LINKS:
        return "unknown"
    mean, spread = _smoothed(low, total)
    if low >= 5 and mean - spread >= 1 / 3:
        return "not_credible"
    return "credible" if mean + spread <= 0.25 else "unknown"


def _badge_from_counts(record: Tally) -> Badge:
    stories = record.real_stories + record.fake_stories
    by_stories = _badge_from_stories(record.fake_stories, stories)
    by_links = _badge_from_links(record.low_rated_links, record.rated_links)
    if "unknown" not in (by_stories, by_links):
        agree = (by_stories == "not_credible") == (by_links == "not_credible")
        return by_stories if agree else "unknown"
    return by_links if by_stories == "unknown" and stories < record.rated_links else by_stories


def _rests_on_searches(record: Tally) -> bool:
    fair = record.unpicked()
    return fair != record and _badge_from_counts(record) == "not_credible" != _badge_from_counts(fair)


def badge(record: Tally) -> Badge:
    return "unknown" if _rests_on_searches(record) else _badge_from_counts(record)


def why(record: Tally) -> str:
    """Why this tally gives its badge."""
    stories = record.real_stories + record.fake_stories
    if _rests_on_searches(record):
        return _NO_FAIR_SAMPLE
    if (earned := badge(record)) != "unknown":
        by_stories = _badge_from_stories(record.fake_stories, stories) == earned
        return _EARNED_BY[earned, by_stories]
    if stories <= MIN_STORIES and record.rated_links < MIN_LINKS:
        return (
            f"A badge takes at least {MIN_STORIES + 1} checked stories or {MIN_LINKS} links to rated sites."
        )
    return "The record is too mixed, for its length, to say what the account will share next."


def summary(record: Tally) -> str:
    """The evidence as a count, since a badge is a claim about a person."""
    parts = []
    if stories := record.real_stories + record.fake_stories:
        noun = "story" if record.fake_stories == 1 else "stories"
        parts.append(f"Shared {record.fake_stories} false {noun} of {stories} checked.")
    if record.rated_links:
        parts.append(f"{record.low_rated_links} of {record.rated_links} rated links went to low-rated sites.")
    if _rests_on_searches(record):
        parts.append(_NO_FAIR_SAMPLE)
    return " ".join(parts) or "No checked stories yet."


def assess(account: str, record: Tally, withheld: bool = False) -> AccountResult:
    total = record.real_stories + record.fake_stories + record.rated_links
    bad_share, _ = _smoothed(record.fake_stories + record.low_rated_links, total)
    return AccountResult(
        account=account,
        badge=badge(record),
        score=round(1 - bad_share, 4) if total else None,
        real_points=round(record.real_tenths * POINT, 1),
        fake_points=round(record.fake_tenths * POINT, 1),
        evidence=AccountEvidence(
            real_stories=record.real_stories,
            fake_stories=record.fake_stories,
            rated_links=record.rated_links,
            low_rated_links=record.low_rated_links,
        ),
        summary="This badge was withdrawn after a dispute." if withheld else summary(record),
    )
