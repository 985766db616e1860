import csv
from importlib.metadata import version

import pytest

from ml.research.evaluation.evaluating import evaluate
from ml.research.evaluation.recipe import Recipe
from ml.support.errors import InputError
from tests.ml.research.evaluation.made_up import made_up_stories, write_corpus


def always(probability, name="mine"):
    return Recipe(name, "", lambda train, context: lambda stories, view: [probability] * len(stories))


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus", made_up_stories(20, posts=2))


def test_a_callers_recipe_runs_beside_a_named_one_and_each_prediction_is_written(corpus, tmp_path):
    report, predictions = tmp_path / "report.html", tmp_path / "predictions.csv"
    recipes = ["floor-majority", always(0.75)]
    (found,) = evaluate(str(corpus), recipes, folds=2, cache=tmp_path, report=report, predictions=predictions)
    assert [result.recipe for result in found.results] == ["floor-majority", "mine"]
    with predictions.open(encoding="utf-8-sig") as file:
        mine = [row for row in csv.DictReader(file) if row["recipe"] == "mine"]
    assert sorted(row["id"] for row in mine) == sorted(f"a{number}" for number in range(20))
    assert {(row["fold"], row["probability"]) for row in mine} == {("1", "0.75"), ("2", "0.75")}
    assert found.command.endswith("['floor-majority', 'mine'], folds=2)")
    assert f"Factlight {version('factlight')} with <code>factlight.evaluate(" in report.read_text("utf-8")


def test_a_callers_recipe_is_never_answered_from_the_cache(corpus, tmp_path):
    recalls = [evaluate(corpus, always(p), cache=tmp_path)[0].results[0].metrics["recall"] for p in (0, 1)]
    assert [recall.value for recall in recalls] == [0, 1]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"recipes": [always(0), always(1)]}, "Two different recipes"),
        ({"recipes": []}, "at least one recipe"),
        ({"split": "random"}, "No split is named"),
        ({"folds": 1}, "at least two folds"),
        ({"predictions": "out.pdf"}, "written as .csv or .xlsx"),
        ({"report": "nowhere/report.html"}, "there is no folder"),
    ],
)
def test_a_wrong_call_is_refused_in_words(corpus, keywords, message):
    with pytest.raises(InputError, match=message):
        evaluate(corpus, **{"recipes": always(0)} | keywords)
