"""The retrained model's features. Each is named "signal/feature", and is zero when its evidence is absent.

Every feature of a record is zero for a stranger, never falls with one more false story, and never rises with
one more real story. Their weights are never negative, so a better record cannot raise the probability.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import orjson

from ml.accounts.credibility import Tally
from ml.accounts.engagements import first_posts
from ml.retrained.grams import Floats
from ml.schema.inputs import DEFAULT_POSTS
from ml.verdict.evidence import Evidence
from ml.verdict.signals.source import site_record

Features = dict[str, Floats]  # one value for each article

# The stories that a sharer's record counts: all, those that it shared early, and the early ones of this site.
RECORDS = ("all", "early", "early_on_site")
MEASURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "balance": lambda fake, real: np.log((fake + 0.5) / (real + 0.5)),
    "false_stories": lambda fake, real: np.log1p(fake),
    "real_stories": lambda fake, real: -np.log1p(real),
    "only_false": lambda fake, real: fake / (fake + 5 * real + 1),
    "only_real": lambda fake, real: -real / (real + 5 * fake + 1),
}


class Likeness(NamedTuple):
    """For each article: how like the labelled stories it reads, and how much of it there is to read."""

    false: Floats  # in standard deviations above mainstream news
    real: Floats
    body: Floats  # from 0 to 1
    title: Floats


def wording_features(content: Floats, likeness: Likeness) -> Features:
    """`content` is the text model's log-odds, which may deserve more or less weight on this beat."""
    return {
        "local_content/like_false": likeness.false,
        "local_content/like_real": likeness.real,
        "local_content/has_words": np.sign(likeness.body + likeness.title),
        "local_content/little_text": likeness.title * (1 - likeness.body),
        "local_content/text_model": content,
    }


def social_features(
    posts: Floats, network: Floats, wording: Features, terms: Features, site: Features
) -> Features:
    """Stories that people post are a sample of their own, in which wording and site may weigh differently.

    `terms` are what those two add without any post.
    """
    count = posts[:, :, 0].sum(1)
    posted = {name.partition("/")[2]: values for name, values in wording.items()}
    posted |= {name.replace("source", "site"): values for name, values in site.items()}
    posted |= {
        "article": sum(terms.values(), np.zeros(len(count))),
        "posts": count / DEFAULT_POSTS,
        "at_all": np.ones(len(count)),
    }
    return {"social/network": network} | {f"social/posted/{k}": np.sign(count) * v for k, v in posted.items()}


def site_features(batch: Sequence[Evidence]) -> Features:
    fake, real = np.array([site_record(evidence.source) for evidence in batch], dtype=float).T
    return {f"source/{name}": MEASURES[name](fake, real) for name in ("balance", "only_false", "only_real")}


def early_key(label: str, site: str | None = None) -> str:
    """Of one count in an account's learned row."""
    return f"{label} {site}" if site else label


def _records(evidence: Evidence, account: str) -> list[tuple[int, int]]:
    """False and real stories for each of RECORDS."""
    now, early = evidence.tallies.get(account, Tally()), orjson.loads(evidence.learned.get(account, b"{}"))

    def learned(site: str | None) -> tuple[int, int]:
        # When labels are undone, what was learned from them goes too.
        fake, real = (early.get(early_key(label, site), 0) for label in ("fake", "real"))
        return min(fake, now.fake_stories), min(real, now.real_stories)

    on_site = learned(evidence.source.site) if evidence.source else (0, 0)
    return [(now.fake_stories, now.real_stories), learned(None), on_site]


def posters(evidence: Evidence) -> list[str]:
    """Platforms give reposts no time, so only posts can be relied on to be among the first."""
    first = first_posts(evidence.window, DEFAULT_POSTS)
    return list(dict.fromkeys(post.account for post in first if post.kind == "post"))


def sharer_features(batch: Sequence[Evidence]) -> Features:
    counts, sharers = np.zeros((len(batch), DEFAULT_POSTS, len(RECORDS), 2)), np.ones(len(batch))
    for row, evidence in enumerate(batch):
        if records := [_records(evidence, account) for account in posters(evidence)]:
            counts[row, : len(records)], sharers[row] = records, len(records)
    features = {}
    for at, record in enumerate(RECORDS):
        for name, measure in MEASURES.items():
            each = measure(counts[:, :, at, 0], counts[:, :, at, 1])
            features[f"sharers/{record}/{name}/mean"] = each.sum(1) / sharers
            features[f"sharers/{record}/{name}/worst"] = each.max(1, initial=0)
            features[f"sharers/{record}/{name}/best"] = each.min(1, initial=0)
    return features
