"""What a listed story is accused on, and how it follows the evidence."""

from ml.claims import encoder
from server.watch import listing, new_evidence
from server.watch.status import watch_status
from tests.ml.claims.samples import lines, row, tiny_encoder
from tests.server.watch.scene import LOW_RATED


def test_an_unread_link_is_not_flagged_on_its_sharers_alone(watch, scene, stories, app):
    scene.give_poor_records(range(10))
    scene.spread(scene.site.serve("/cat.png", b"\x89PNG", content_type="image/png"), range(10))
    scene.spread(scene.site.serve("/hoax", status=404), range(10))
    watch.settle()
    assert [(story["verdict"], story["headline"]) for story in stories()] == [("unclear", "Not sure")] * 2
    with app.app_context():
        assert listing.flagged() == []

    scene.hoax()
    watch.check()
    assert [story["verdict"] for story in stories()] == ["likely_false", "unclear"]


def test_a_fact_check_reaches_a_listed_story(watch, scene, stories, app, cli, tmp_path, monkeypatch):
    def verdict_and_checks_asked_for():
        with app.app_context():
            new_evidence.notice()
            waiting = watch_status().waiting
        watch.check()
        return stories()[0]["verdict"], waiting

    scene.spread(url := scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    verdict_and_checks_asked_for()
    assert verdict_and_checks_asked_for() == ("no_warning", 0)

    monkeypatch.setattr(encoder, "download", tiny_encoder)
    (path := tmp_path / "checks.jsonl").write_text(lines(row("The bridge will be repaired", pages=[url])))
    assert cli("import", "factchecks", path).exit_code == 0
    assert verdict_and_checks_asked_for() == ("likely_false", 1)


def test_deleted_posts_leave_the_badges_on_listed_stories(watch, scene, stories):
    regretted = [scene.stream.post(1, f"https://{LOW_RATED[n % 3]}/{n}") for n in range(9)]
    scene.spread(scene.article("/bridge"), [1, 2, 3])
    watch.settle()
    assert stories()[0]["sharers"][0]["badge"] == "not_credible"
    for post in regretted:
        scene.stream.delete(post)
    watch.settle()
    assert stories()[0]["sharers"][0]["badge"] == "unknown"
