import pytest

from server.collectors import deletions
from server.database.connection import db
from server.database.tables.accounts import Account
from server.database.tables.articles import Engagement
from server.database.tables.collecting import CollectedPost
from server.jobs.tasks import mirror_deletions
from tests.server.collectors.bench import STORY
from tests.server.collectors.jobs import collect, look_up, rows


@pytest.fixture
def a_day_passes(app):
    def passes():
        with app.app_context():
            assert not mirror_deletions.wanted()
            db.session.execute(db.update(CollectedPost).values(checked_at=CollectedPost.checked_at - 86_400))
            db.session.commit()
            assert mirror_deletions.wanted()

    return passes


def test_deletions_and_edits_are_mirrored(app, client, cli, admin, platform, a_day_passes):
    deleted, reworded, unlinked, _ = platform.share(STORY, 4)
    deleted.reposters = [9]
    client.post("/api/v1/labels", json={"url": STORY, "label": "fake"}, headers=admin)
    collect(app, admin, url=STORY)
    assert look_up(app, platform.ref(1))["evidence"]["fake_stories"] == 1
    platform.posts.remove(deleted)
    reworded.text = unlinked.text = "On second thoughts"
    unlinked.links = []
    a_day_passes()

    assert "Checked 4 posts and removed 3." in cli("collect", "--deleted").stderr
    assert rows(app, Engagement, CollectedPost, Account) == [2, 2, 2]
    assert look_up(app, platform.ref(1))["evidence"]["fake_stories"] == 0
    with app.app_context():
        texts = db.session.scalars(db.select(Engagement.text).order_by(Engagement.created_at)).all()
        assert not deletions.any_due()
    assert [text[:5] for text in texts] == ["On se", "Worth"]


def test_a_post_edited_into_a_correction_is_no_longer_a_share(app, cli, mastodon, a_day_passes):
    (post,) = mastodon.share(STORY, 1)
    collect(app, url=STORY)
    post.text = "Sorry, everyone. This is a hoax"
    a_day_passes()
    assert "removed 1." in cli("collect", "--deleted").stderr


def test_a_fault_removes_nothing(app, cli, bluesky, a_day_passes):
    bluesky.share(STORY, 2)
    collect(app, url=STORY)
    a_day_passes()
    bluesky.fail("/", 503, times=99)
    assert "HTTP 503" in cli("collect", "--deleted").stderr
    assert rows(app, Engagement) == [2]


def test_checking_x_leaves_half_the_cap_for_new_links(app, cli, admin, x, a_day_passes, monkeypatch):
    x.share(STORY, 10)
    collect(app, admin, url=STORY)
    billed = x.billed
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", str(2 * billed / 1000))
    a_day_passes()
    assert "its half of the daily cap" in cli("collect", "--deleted").stderr
    assert x.billed == billed
