import random
from dataclasses import replace

import pytest

from ml.corpora.folder import Corpus
from ml.retrained import mainstream, retraining
from ml.retrained.grams import article_grams
from ml.retrained.model import RetrainedModel
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from tests.ml.retrained import beat


@pytest.fixture
def retrain(monkeypatch):
    """Without the train extra, which is quicker; the leak tests retrain with it."""
    monkeypatch.setattr(retraining, "has_extra", lambda extra: False)
    return lambda stories, active=None, progress=lambda *_: None: retraining.retrain(
        stories, beat.StandInText(), active and active.files, progress
    )


def flipped(stories):
    dice = random.Random(0)
    return [replace(s, label=beat.OTHER[s.label]) if dice.random() < 0.4 else s for s in stories]


def test_a_candidate_is_called_better_the_same_or_worse_than_what_it_would_replace(retrain, training):
    steps = []
    bad = retrain(flipped(training), progress=lambda done, message: steps.append(done))
    assert steps == sorted(steps) and steps[0] == 0 and steps[-1] <= 1
    assert "the shipped one" in bad.reason and 'needs the "train" extra' in bad.reason

    good = retrain(training, bad)
    assert good.files and good.learned and "is better than the active one" in good.reason
    assert good.figures["accuracy"] > 0.9 > good.figures["text_alone"]["accuracy"]
    same = retrain([*training, *beat.stories(60, start=500, posts=False)], good)
    assert same.files and "is about the same as the active one" in same.reason
    assert same.figures["comparison"]["stories"] == same.figures["stories"] > good.figures["stories"]
    worse = retrain(flipped(training), good)
    assert not worse.files and "is worse than the active one" in worse.reason


def test_the_active_model_gets_no_credit_for_stories_that_it_was_trained_on(retrain):
    dice = random.Random(0)
    noise = [replace(s, label=dice.choice(["fake", "real"])) for s in beat.stories(200, posts=False)]
    first = retrain(noise)
    again = retrain(noise, first).figures["comparison"]
    assert again["replaced"] == again["candidate"] == first.figures["accuracy"] < 0.7


@pytest.mark.parametrize(
    ("wins", "losses", "stories", "verdict"),
    [
        (3, 9, 155, "worse"),
        (9, 3, 155, "better"),
        (6, 8, 155, "about the same"),
        (0, 9, 2_000, "about the same"),
    ],
)
def test_a_gap_must_exceed_chance_and_a_point_to_count(wins, losses, stories, verdict):
    ours = {n: float(n >= losses) for n in range(stories)}
    theirs = {n: float(n < stories - wins) for n in range(stories)}
    assert retraining.compare(ours, theirs, "active").verdict == verdict


def test_a_newsroom_with_few_labels_and_no_posts_gains_on_its_beat_alone(retrain):
    outcome = retrain(beat.stories(100, posts=False))
    assert "too few stories have posts" in outcome.reason
    detector = Detector(beat.StandInText(), RetrainedModel.from_files(outcome.files))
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
    assert not outcome.files and answer in outcome.reason


def test_labels_with_nothing_to_read_do_no_harm(retrain):
    outcome = retrain([replace(s, title="", text="") for s in beat.stories(60, posts=False)])
    assert outcome.figures["mainstream_flagged"] == 0


def test_the_shipped_vectors_are_those_of_todays_features(real_data):
    """Fails when the n-grams or the normaliser change without the file being rebuilt."""
    shipped = [set(article.ids.tolist()) for article in mainstream.load_mainstream()]
    stories = Corpus(real_data / "web" / "health_stories").stories()[:150]
    wholes = [set(article_grams(Evidence(story.title, story.text)).ids.tolist()) for story in stories]
    assert sum(any(kept <= whole for kept in shipped) for whole in wholes) >= 15
