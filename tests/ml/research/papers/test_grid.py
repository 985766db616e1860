from dataclasses import replace

import numpy as np
import pytest

from ml.accounts.engagements import Engagement
from ml.corpora.story import Story
from ml.research.evaluation.recipe import Context, is_fake
from ml.research.evaluation.recipes import find_recipes
from ml.research.evaluation.views import View
from ml.research.papers.grid import CLASSIFIERS, VECTORISERS, Cell, clean, fit
from ml.research.papers.points import credibility_features, records_out_of_fold, tallies, tier_shares
from tests.ml.research.evaluation.made_up import made_up_stories

SHARED = [
    Story("1", "1", label="real", engagements=[Engagement("a", "repost"), Engagement("b"), Engagement("b")]),
    Story("2", "2", label="fake", engagements=[Engagement("b", "repost"), Engagement("c"), Engagement("d")]),
]


def accuracy(cell, signal, cache):
    stories = made_up_stories(100, [signal])
    predict = fit(cell, stories[:60], Context(cache, options={"features": 200}))
    return ((predict(stories[60:], View()) >= 0.5) == is_fake(stories[60:])).mean()


def test_the_grid_is_whole():
    assert len(find_recipes(["paper2"])) == 9 * 3 * 3 * 2


def test_cleaning_drops_addresses_punctuation_and_stop_words():
    text = "The MAYOR's plan: see https://a.org/x, (www.b.org) or mail c@d.org — Now!"
    assert clean(text) == "mayor s plan mail"


def test_points_and_tiers():
    asked = Story("3", "3", engagements=[Engagement(account) for account in "abcz"])
    [features] = credibility_features([asked], tallies(SHARED))
    assert features == pytest.approx([np.log1p(0.3), np.log1p(0.2), 0.3 / 4, 0.2 / 4, 0.25, 0.25, 0.25])
    assert list(tier_shares(SHARED).values()) == [0.25, 0.25, 0.5]


def test_a_training_row_never_counts_its_own_label():
    def features_of_first(label):
        stories = made_up_stories(20)
        stories[0] = replace(stories[0], label=label)
        [records] = [r for rows, r in records_out_of_fold(stories, tallies(stories), 0) if 0 in rows]
        return credibility_features(stories[:1], records)

    assert features_of_first("fake").any()
    assert (features_of_first("fake") == features_of_first("real")).all()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_each_classifier_learns_from_credibility(tmp_path, classifier):
    assert accuracy(Cell(classifier, "tfidf", 1, True), "sharers", tmp_path) > 0.9


@pytest.mark.parametrize("vectoriser", VECTORISERS)
def test_without_credibility_only_the_text_counts(tmp_path, vectoriser):
    cell = Cell("multinomial", vectoriser, 3, False)
    assert accuracy(cell, "text", tmp_path) > 0.9
    assert accuracy(cell, "sharers", tmp_path) < 0.7
