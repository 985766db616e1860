"""The second paper's points and tiers, as features of an article."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ml.accounts.credibility import POINT, Share, Tally, tally
from ml.corpora.story import Story
from ml.research.evaluation.recipe import Floats
from ml.research.evaluation.splits import inner_folds

TIERS = ("only real stories", "both kinds", "only fake stories")
PUBLISHED_TIERS = dict(zip(TIERS, (0.543, 0.154, 0.303), strict=True))


def tallies(stories: Sequence[Story]) -> dict[str, Tally]:
    shares: dict[str, list[Share]] = defaultdict(list)
    for story in stories:
        for engagement in story.engagements:
            shares[engagement.account].append(Share(story.story, engagement.kind, story.label))
    return {account: tally(rows) for account, rows in shares.items()}


def tier(record: Tally) -> str:
    return TIERS[0 if not record.fake_tenths else 1 if record.real_tenths else 2]


def tier_shares(stories: Sequence[Story]) -> dict[str, float]:
    real, fake = (
        {e.account for story in stories if story.label == label for e in story.engagements}
        for label in ("real", "fake")
    )
    counts = len(real - fake), len(real & fake), len(fake - real)
    return {name: count / sum(counts) for name, count in zip(TIERS, counts, strict=True) if sum(counts)}


def credibility_features(stories: Sequence[Story], records: Mapping[str, Tally]) -> Floats:
    """The sum and mean of the engagers' two kinds of points, and the share of each tier among them."""
    rows = []
    for story in stories:
        accounts = {engagement.account for engagement in story.engagements}
        known = [records[account] for account in accounts if any(records.get(account, ()))]
        sums = [POINT * sum(r.real_tenths for r in known), POINT * sum(r.fake_tenths for r in known)]
        tiers = Counter(map(tier, known))
        means = [value / max(len(accounts), 1) for value in (*sums, *(tiers[name] for name in TIERS))]
        # Raw sums run into the thousands, and would drown the words in any distance or likelihood.
        rows.append([*np.log1p(sums), *means])
    return np.array(rows)


def records_out_of_fold(
    train: Sequence[Story], records: Mapping[str, Tally], seed: int
) -> Iterator[tuple[list[int], dict[str, Tally]]]:
    """Each inner fold's rows, with their accounts' records as the other folds alone give them."""
    for rows in inner_folds(train, seed):
        own = tallies([train[row] for row in rows])
        yield rows, {account: records[account].without(record) for account, record in own.items()}
