"""A real server is killed while a platform keeps it waiting."""

import pytest

from server.database.tables.articles import Engagement
from server.database.tables.collecting import CollectedPost
from tests.live import LiveServer, wait_for
from tests.server.collectors.bench import STORY
from tests.server.collectors.jobs import rows


@pytest.mark.parametrize(("name", "reposts"), [("bluesky", "getRepostedBy"), ("x", "retweeted_by")])
def test_a_killed_collection_keeps_what_had_arrived_and_goes_on(
    app, database_url, tmp_path, request, name, reposts
):
    platform = request.getfixturevalue(name)
    first = platform.share(STORY, 60)[:10]
    for number, post in enumerate(first[:3]):
        post.reposters = [100 + number]
    platform.fail(reposts, None, after=1)
    settings = platform.env | {
        "FACTLIGHT_DATABASE_URL": database_url,
        "FACTLIGHT_BACKLINKS_URL": "off",
        "FACTLIGHT_JOB_LEASE_SECONDS": "3",
        "FACTLIGHT_COLLECT_TIMEOUT": "300",
    }
    with LiveServer(tmp_path / "home", settings) as server:
        path = f"jobs/{server.call('POST', 'collect', json={'url': STORY}).json()['id']}"
        wait_for(lambda: len(platform.asked(reposts)) == 2)
        server.kill()
        assert rows(app, Engagement, CollectedPost) == [11, 11]
        asked = len(platform.requests)

        server.start()
        result = wait_for(lambda: server.call("GET", path).json()["result"])
        checked = server.call("POST", "check", json={"url": STORY, "text": "Brief."}).json()
    [outcome] = result["platforms"]
    assert (outcome["posts"], outcome["reactions"], outcome["error"]) == (10, 3, None)
    assert rows(app, Engagement, CollectedPost) == [13, 13]
    assert [sharer["account"] for sharer in checked["sharers"]] == [
        f"{name}:{platform.account_id(post.author)}" for post in first
    ]
    # Nothing is asked for, or paid for, a second time.
    assert [reposts in sent.path for sent in platform.requests[asked:]] == [True, True]
    assert outcome["cost"] >= getattr(platform, "billed", 0) / 1000
