import json
import random
from dataclasses import replace

import pytest

from ml.corpus import Corpus
from ml.detector import Detector
from ml.evidence import Evidence
from ml.retrained import mainstream, retraining
from ml.retrained.figures import shortfall
from ml.retrained.model import LocalModel
from tests.ml.retrained import beat


@pytest.fixture
def retrain(tmp_path, monkeypatch):
    """Without the train extra, which is quicker; the leak tests retrain with it."""
    monkeypatch.setattr(retraining, "has_extra", lambda extra: False)

    def retrain(stories, active=None, progress=lambda *_: None):
        outcome = retraining.retrain(stories, active, tmp_path / "model", progress, beat.StandInText())
        assert (tmp_path / "model").exists() == outcome.accepted or active
        return outcome

    return retrain


def test_a_good_model_is_accepted_and_flipped_labels_are_then_rejected(retrain, training, tmp_path):
    steps = []
    good = retrain(training, progress=lambda done, message: steps.append(done))
    assert good.accepted and good.learned
    assert 'needs the "train" extra' in good.reason
    assert good.figures["accuracy"] > 0.9 > good.figures["text_alone"]["accuracy"]
    assert steps == sorted(steps) and steps[0] == 0 and steps[-1] <= 1

    active = json.loads(json.dumps(good.figures))
    dice = random.Random(0)
    flipped = [replace(s, label=beat.OTHER[s.label]) if dice.random() < 0.4 else s for s in training]
    bad = retrain(flipped, active)
    assert not bad.accepted and not bad.learned
    assert "clearly worse than the active one" in bad.reason
    assert retrain([*training, *beat.stories(60, start=500, posts=False)], active).accepted


def test_a_newsroom_with_few_labels_and_no_posts_gains_on_its_beat_alone(retrain, tmp_path):
    outcome = retrain(beat.stories(100, posts=False))
    assert outcome.accepted and outcome.figures["with_posts"] is None
    assert "too few stories have posts" in outcome.reason
    detector = Detector(beat.StandInText(), LocalModel.load(tmp_path / "model"))
    real, fake = detector.judge([Evidence(s.title, s.text) for s in beat.stories(2, start=900)])
    assert real.probability < 0.4 < 0.6 < fake.probability
    elsewhere = [Evidence("Bank keeps interest rates on hold", beat.ELSEWHERE)]
    assert detector.judge(elsewhere) == Detector(beat.StandInText()).judge(elsewhere)


@pytest.mark.parametrize(
    ("stories", "answer"),
    [
        ([], "Too few labels"),
        (beat.stories(10), "there are 5 and 5"),
        (beat.stories(100)[::2], "all 50 labels are of one class: real"),
        ([replace(s, label="satire") for s in beat.stories(50)], "there are 0 and 0"),
        ([replace(s, story=s.label) for s in beat.stories(50)], "too few separate stories"),
    ],
)
def test_labels_that_cannot_train_get_a_clear_answer(retrain, stories, answer):
    outcome = retrain(stories)
    assert not outcome.accepted and answer in outcome.reason


def test_labels_with_nothing_to_read_do_no_harm(retrain):
    outcome = retrain([replace(s, title="", text="") for s in beat.stories(60, posts=False)])
    assert outcome.figures["mainstream_flagged"] == 0


def test_a_model_that_flags_the_guard_set_is_rejected(retrain, monkeypatch):
    lookalikes = [mainstream.article_grams(Evidence(s.title, s.text)) for s in beat.stories(40, start=900)]
    shipped = mainstream.Mainstream.load()
    monkeypatch.setattr(mainstream.Mainstream, "load", lambda: shipped._replace(guard=lookalikes))
    outcome = retrain(beat.stories(100, posts=False))
    assert not outcome.accepted and "of mainstream news; the limit is 1%" in outcome.reason


def test_cancelling_leaves_no_model(retrain, training, tmp_path):
    def cancel(done, message):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        retrain(training, progress=cancel)
    assert not (tmp_path / "model").exists()


def test_a_gap_must_exceed_chance_to_count():
    def earned(stories, score):
        return {"stories": stories, "fake": stories // 2, "accuracy": score, "auc": score}

    assert shortfall(earned(20, 0.8), earned(20, 0.9), same_stories=False) is None
    assert shortfall(earned(2_000, 0.8), earned(2_000, 0.9), same_stories=False) == "AUC 0.800 against 0.900"


def test_the_shipped_vectors_are_those_of_todays_features(real_data):
    """Fails when the n-grams or the normaliser change without the file being rebuilt."""
    shipped = [article for part in mainstream.Mainstream.load() for article in part]
    by_size = {(article.title_chars, article.text_chars): set(article.ids) for article in shipped}
    stories = Corpus(real_data / "web" / "health_stories").stories()
    overlaps = []
    for story in stories:
        if kept := by_size.get((len(story.title.strip()), len(story.text))):
            whole = set(mainstream.article_grams(Evidence(story.title, story.text)).ids)
            overlaps.append(kept <= whole and len(kept) < 0.6 * len(whole))
    assert len(overlaps) > 10 and sum(overlaps) > 0.8 * len(overlaps)
