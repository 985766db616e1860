from dataclasses import replace

import pytest

from ml.research.evaluation.datasets import load_datasets, make_dataset
from ml.research.evaluation.splits import (
    SPLITS,
    default_split,
    inner_folds,
    make_folds,
    publisher,
    start_time,
)
from ml.support.errors import InputError
from tests.ml.research.evaluation.made_up import made_up_stories, write_corpus

STORIES = [replace(story, story=f"s{number // 3}") for number, story in enumerate(made_up_stories(66))]


def names(stories):
    return {story.story for story in stories}


@pytest.mark.parametrize("split", SPLITS)
def test_a_story_stays_on_one_side(split):
    unscored = [replace(story, id=f"u{story.id}", label="satire") for story in STORIES]
    for fold in make_folds(STORIES, split, unscored=unscored):
        assert names(fold.test).isdisjoint(names(fold.train + fold.unscored))


@pytest.mark.parametrize("split", ["story", "publisher", "event"])
def test_every_article_is_tested_once(split):
    tested = [story.id for fold in make_folds(STORIES, split) for story in fold.test]
    assert sorted(tested) == sorted(story.id for story in STORIES)


def test_a_publisher_is_left_out_under_all_its_domains():
    sites = ["bbc.com", "news.bbc.co.uk", "a.org", "b.org", "c.org", "d.org", "e.org"]
    stories = [replace(story, site=sites[n % 7]) for n, story in enumerate(made_up_stories())]
    assert publisher(stories[0]) == publisher(stories[1])
    for fold in make_folds(stories, "publisher"):
        assert set(map(publisher, fold.test)).isdisjoint(map(publisher, fold.train))


def test_the_time_split_trains_on_the_earliest_four_fifths():
    [fold] = make_folds(made_up_stories(50)[::-1], "time")
    assert (len(fold.train), len(fold.test)) == (40, 10)
    assert max(map(start_time, fold.train)) < min(map(start_time, fold.test))


def test_the_holdout_is_a_third_and_follows_the_seed():
    stories = made_up_stories(100)
    first, again, other = (make_folds(stories, "holdout", seed=seed)[0].test for seed in (1, 1, 2))
    assert len(first) == 33
    assert first == again != other


def test_inner_folds_keep_stories_whole():
    parts = [names(STORIES[row] for row in rows) for rows in inner_folds(STORIES, seed=0)]
    assert sum(map(len, parts)) == len(names(STORIES))


def test_the_default_split_suits_the_corpus():
    assert default_split(STORIES, 5) == "story"
    assert default_split([replace(s, story=s.site) for s in made_up_stories(80)], 5) == "event"
    assert default_split([replace(s, site=f"{s.id}.com") for s in made_up_stories(posts=0)], 5) == "publisher"


@pytest.mark.parametrize(
    ("stories", "split", "message"),
    [
        (STORIES[:6], "story", "at least 5 groups"),
        (made_up_stories(6), "story", "too few"),
        (made_up_stories(posts=0), "time", "needs dates"),
        (made_up_stories(102), "event", "too many"),
        ([replace(s, story=s.label) for s in STORIES], "event", "only one label"),
    ],
)
def test_an_impossible_split_names_the_cause(stories, split, message):
    with pytest.raises(InputError, match=message):
        make_folds(stories, split)


def test_only_labelled_articles_with_a_post_are_scored():
    first, second, *rest = made_up_stories(20)
    dataset = make_dataset("x", [replace(first, engagements=()), replace(second, label="satire"), *rest])
    assert dataset.stories == rest
    assert len(dataset.unscored) == 2


def test_text_corpora_are_pooled_and_social_ones_are_not(tmp_path):
    plain = made_up_stories(20, posts=0)
    write_corpus(tmp_path / "fakes", plain[::2])
    write_corpus(tmp_path / "reals", plain[1::2])
    write_corpus(tmp_path / "social", made_up_stories(12))
    sizes = {dataset.name: len(dataset.stories) for dataset in load_datasets([tmp_path])}
    assert sizes == {"social": 12, "fakes + reals": 20}
    with pytest.raises(InputError, match="both fake and real"):
        list(load_datasets([tmp_path / "fakes"]))


def test_an_article_that_two_pooled_corpora_hold_counts_once(tmp_path):
    plain = [replace(story, engagements=()) for story in made_up_stories(20)]
    write_corpus(tmp_path / "first", plain)
    write_corpus(tmp_path / "second", [replace(story, site=None) for story in plain[:5]])
    (dataset,) = load_datasets([tmp_path])
    assert [story.corpus for story in dataset.stories] == ["first"] * 20
