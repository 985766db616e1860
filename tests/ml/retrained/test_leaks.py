"""No label, later engagement or date may reach a story's own features."""

import random
from dataclasses import replace

import numpy as np

from ml.accounts.engagements import Engagement
from ml.research.evaluation.recipe import Context
from ml.research.evaluation.recipes import detector as recipes
from ml.research.evaluation.views import View, as_seen
from ml.retrained.examples import assign_folds, read_examples
from ml.retrained.fitting import RECORD_FOLDS, WORDING_FOLDS, fit_wording, out_of_fold_evidence
from ml.retrained.history import History, bare_evidence
from ml.retrained.model import RetrainedModel
from ml.retrained.retraining import retrain
from ml.verdict.detector import Detector
from tests.ml.retrained import beat

UNSEEN = beat.stories(40, start=1_000)


def probabilities(fitted, stories):
    evidence = fitted.history.inform([bare_evidence(story) for story in stories])
    return np.array([r.probability for r in Detector(beat.StandInText(), fitted.model).judge(evidence)])


def shifted(stories, seconds):
    return [
        replace(s, engagements=[e._replace(created_at=e.created_at + seconds) for e in s.engagements])
        for s in stories
    ]


def test_shuffled_labels_fall_to_the_majority_rate(fit_on):
    dice = random.Random(0)
    stories = [replace(s, label="fake" if dice.random() < 0.3 else "real") for s in beat.stories(600)]
    training, test = stories[:300], stories[300:]
    fake = np.array([story.label == "fake" for story in test])
    found = probabilities(fit_on(training), test)
    assert abs(((found >= 0.5) == fake).mean() - (~fake).mean()) < 0.07
    # A fit that had seen its own labels in its features would be sure of itself, and wrong.
    assert ((found > 0.95) | (found < 0.02)).mean() < 0.05


def test_a_test_storys_label_and_later_engagements_change_nothing(fitted):
    later = [
        Engagement(f"x:fake{n}", kind, 2e9, "hoax") for n in range(9) for kind in ("post", "repost", "reply")
    ]
    untimed = [Engagement("x:fake1", "like"), Engagement("x:fake2", "repost")]
    changed = [
        replace(s, label=beat.OTHER[s.label], engagements=[*later, *s.engagements, *untimed]) for s in UNSEEN
    ]
    assert probabilities(fitted, changed).tolist() == probabilities(fitted, UNSEEN).tolist()


def test_shifting_all_dates_changes_no_result(fit_on, fitted, training):
    seconds = 86_400 * 1_000 + 12_345.678
    moved = shifted(training, seconds)
    found = probabilities(fit_on(moved), shifted(UNSEEN, seconds))
    assert found.tolist() == probabilities(fitted, UNSEEN).tolist()


def test_reposts_train_alike_with_a_time_and_without(fit_on, fitted, training):
    """Platforms give a repost no time."""

    def as_collected(story):
        untimed = [e._replace(created_at=None) if e.kind == "repost" else e for e in story.engagements]
        return replace(story, engagements=untimed)

    assert fit_on([*map(as_collected, training)]).model.weights == fitted.model.weights


def test_a_training_storys_label_stays_out_of_its_folds_features(training):
    def features(stories):
        examples = read_examples(stories, beat.StandInText(), lambda *_: None)
        at = [example.story.id for example in examples].index("0")
        wording, likeness, _ = fit_wording(examples)
        # The scale comes from mainstream articles of all folds, and is the same for every story.
        scores = np.column_stack(likeness[:2]) * wording.mainstream_spread[1]
        scores = (scores + np.column_stack(likeness[2:]) @ wording.mainstream_mean).round(8).tolist()
        evidence = out_of_fold_evidence(examples, History(stories))
        sides = [], []
        for rows, count in (scores, WORDING_FOLDS), (evidence, RECORD_FOLDS):
            folds = assign_folds(examples, count)
            for row, fold in zip(rows, folds, strict=True):
                sides[int(fold != folds[at])].append(row)
        return sides

    own, others = features(training)
    own_after, others_after = features([replace(training[0], label="fake"), *training[1:]])
    assert own == own_after
    assert others != others_after


def test_evaluate_measures_the_model_that_retraining_writes(fitted, training, tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "_text", beat.StandInText)
    outcome = retrain(training[::-1], beat.StandInText(), None, lambda *_: None)
    evidence = [
        replace(e, learned=outcome.learned) for e in fitted.history.inform([*map(bare_evidence, UNSEEN)])
    ]
    served = Detector(beat.StandInText(), RetrainedModel.from_files(outcome.files)).judge(evidence)
    predict = recipes.RECIPES[0].fit(training, Context(tmp_path))
    measured = predict([as_seen(story, View()) for story in UNSEEN], View())["probability"]
    assert measured.tolist() == [result.probability for result in served]
