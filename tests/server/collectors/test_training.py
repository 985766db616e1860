"""X's terms forbid training on its data."""

import pytest

from ml.retrained import retraining
from tests.examples import post, write_corpus
from tests.server.collectors.bench import STORY
from tests.server.collectors.jobs import collect


@pytest.mark.parametrize("allowed", [False, True])
def test_retraining_sees_what_came_from_x_only_if_allowed(
    app, admin, api, cli, x, bluesky, tmp_path, monkeypatch, allowed
):
    article = {"id": 1, "url": "https://news.test/imported", "label": "real"}
    posts = [post(x.account_id(author), 0, article_id=1) for author in (2, 3)]
    profiles = [{"id": x.account_id(3), "handle": "imported"}]
    cli("import", "corpus", write_corpus(tmp_path / "corpus", [article], posts, profiles))
    x.share(STORY, 1)
    x.fail("/2/users", 402)  # so account 1 has a post from X and no profile; account 2 gets only a profile
    bluesky.share(STORY, 1)
    collect(app, admin, url=STORY)
    assert collect(app, admin, account=x.ref(2))["state"] == "done"
    api("POST", "labels", {"url": STORY, "label": "fake"})

    seen, retrain = set(), retraining.retrain

    def watched(stories, *others):
        seen.update(engagement.account for story in stories for engagement in story.engagements)
        return retrain(stories, *others)

    monkeypatch.setattr(retraining, "retrain", watched)
    if allowed:
        monkeypatch.setenv("FACTLIGHT_TRAIN_ON_X", "1")
    said = cli("retrain").stderr
    assert seen == {"bluesky:did:plc:user1", "x:7003", *(("x:7001", "x:7002") if allowed else ())}
    assert ("FACTLIGHT_TRAIN_ON_X" in said) != allowed
    assert len(api("POST", "check", {"url": STORY, "text": "Brief."})["sharers"]) == 2
