import pytest

from ml.research.evaluation.datasets import make_dataset
from ml.research.evaluation.recipe import is_fake
from ml.research.evaluation.recipes import find_recipes
from ml.research.evaluation.runner import Plan, run_recipes
from ml.support.metrics import scores
from tests.ml.research.evaluation.made_up import made_up_stories


@pytest.mark.parametrize(
    ("name", "signal", "learns"),
    [
        ("floor-majority", "text", False),
        ("floor-forest", "text", True),
        ("floor-tfidf", "text", True),
        ("floor-tfidf", "sharers", False),
        ("floor-sharers", "sharers", True),
        ("floor-sharers", "text", False),
        ("floor-stack", "text", True),
        ("floor-stack", "nothing", False),
    ],
)
def test_a_baseline_learns_from_its_own_inputs_only(tmp_path, name, signal, learns):
    dataset = make_dataset("made-up", made_up_stories(120, [signal]))
    [run] = run_recipes(dataset, find_recipes([name]), Plan(tmp_path, "holdout", curves=False))
    accuracy = scores(is_fake(run.stories), run.probability())["accuracy"]
    assert accuracy > 0.9 if learns else accuracy < 0.7
