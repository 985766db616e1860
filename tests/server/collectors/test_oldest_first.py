import random
from datetime import UTC, datetime

import pytest

from ml.schema.inputs import AccountInput
from server.collectors.base import PlatformPost
from server.collectors.oldest_first import oldest_first


def requests_to_settle_ten(times, page):
    times = sorted(set(times), reverse=True)

    def fetch(since, until):
        hits = [t for t in times if (since is None or t >= since) and (until is None or t < until)][:page]
        moments = [datetime.fromtimestamp(t / 1000, UTC) for t in hits]
        posts = [
            PlatformPost(id="p", locator="p", author=AccountInput(id="a"), created_at=at) for at in moments
        ]
        return posts, hits if len(hits) == page else []

    seen, place = set(), {}
    for batch in oldest_first(fetch, place):
        seen |= {round(post.moment * 1000) for post in batch.posts}
        settled = [t for t in times if t / 1000 < batch.complete_before]
        assert seen.issuperset(settled)
        if len(settled) >= 10:
            break
    assert seen.issuperset(times[-10:])
    return place["requests"]


@pytest.mark.parametrize("seed", range(25))
def test_a_batch_never_claims_more_than_was_read(seed):
    chance = random.Random(seed)
    scale = 10 ** chance.randint(2, 10)
    times = [
        1_700_000_000_000 + int(chance.random() ** chance.choice([0.2, 1, 5]) * scale) for _ in range(seed**2)
    ]
    requests_to_settle_ten(times, page=20)


def test_a_viral_link_takes_few_requests():
    chance = random.Random(0)
    times = [1_700_000_000_000 + int(chance.lognormvariate(16, 1)) for _ in range(30_000)]
    assert requests_to_settle_ten(times, page=100) < 25
