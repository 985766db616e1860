from dataclasses import replace

import pytest

from ml.accounts.engagements import Engagement
from ml.research.evaluation.datasets import make_dataset
from ml.research.evaluation.recipe import Recipe
from ml.research.evaluation.runner import Plan, run_recipes
from ml.research.evaluation.summary import summarise
from ml.research.evaluation.views import View, as_seen
from tests.ml.research.evaluation.made_up import made_up_stories

STORIES = made_up_stories(20, posts=12)


class Spy:
    def __init__(self, stop_at=None):
        self.fits, self.asked, self.stop_at = 0, [], stop_at
        self.recipe = Recipe("spy", "", self.fit, social=True, options={"depth": 1}, depends_on=("files.py",))

    def fit(self, train, context):
        self.fits += 1
        if self.fits == self.stop_at:
            raise KeyboardInterrupt
        return self.predict

    def predict(self, stories, view):
        self.asked += [(story, view) for story in stories]
        return [float("nan") if story.id == "a0" else float(int(story.id[1:]) % 2 == 0) for story in stories]

    def run(self, cache, stories=STORIES, **plan):
        dataset = make_dataset("made-up", stories)
        return summarise(dataset, run_recipes(dataset, [self.recipe], Plan(cache, **plan))).results[0]


def test_a_recipe_sees_no_test_label_and_nothing_past_the_window(tmp_path):
    spy = Spy()
    result = spy.run(tmp_path)
    assert spy.fits == 5
    assert {story.label for story, _ in spy.asked} == {None}
    sizes = {view.name: len(story.engagements) for story, view in spy.asked}
    assert [sizes[name] for name in ("10 posts", "0 posts", "15 minutes", "60 minutes")] == [10, 0, 2, 7]
    assert (result.metrics["accuracy"].value, result.unscored) == (0.95, 1)
    assert [point.at for point in result.by_posts] == [0, 1, 3, 5, 10]


def test_a_late_repost_is_outside_the_window():
    start = STORIES[0].engagements[0].created_at
    early, late = (Engagement("x:r", "repost", start + seconds) for seconds in (1, 1300))
    seen = as_seen(replace(STORIES[0], engagements=[late, early, *STORIES[0].engagements]), View(3))
    assert early in seen.engagements
    assert late not in seen.engagements


def test_a_stopped_run_resumes(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        Spy(stop_at=4).run(tmp_path)
    resumed = Spy()
    assert resumed.run(tmp_path).confusion == [[10, 0], [1, 9]]
    assert resumed.fits == 2


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"fresh": True},
        {"options": {"depth": "2"}},
        {"stories": [replace(STORIES[0], text="Edited."), *STORIES[1:]]},
    ],
)
def test_a_change_is_never_answered_from_the_cache(tmp_path, change):
    spy = Spy()
    spy.run(tmp_path, curves=False)
    spy.run(tmp_path, curves=False, **change)
    assert spy.fits == 10


def test_stories_with_no_known_sharer_get_their_own_figure(tmp_path):
    lonely = [as_seen(STORIES[0], View(strangers=True)).engagements[0]]
    result = Spy().run(tmp_path, [replace(STORIES[0], engagements=lonely), *STORIES[1:]])
    [part] = [part for part in result.slices if part.name == "no sharer known"]
    assert (part.articles, part.accuracy) == (1, 0)
