import json
import re

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.ml.research.evaluation.made_up import made_up_stories, write_corpus


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path / "a&b", made_up_stories())
    homes = {"FACTLIGHT_HOME": str(tmp_path / "home"), "FACTLIGHT_EVALUATION_CACHE": str(tmp_path / "cache")}
    return lambda *arguments: CliRunner().invoke(main, ["evaluate", *arguments], env=homes)


def test_prints_a_table_and_writes_a_self_contained_report(evaluate, tmp_path):
    result = evaluate("a&b", "--recipe", "paper2-svm-tfidf-3-credibility", "--sample", "50")
    assert result.exit_code == 0, result.output
    assert "a sample of 60" in result.stdout
    assert "89.8" in result.stdout
    page = (tmp_path / "evaluation.html").read_text(encoding="utf-8")
    for part in (
        "a&amp;b",
        "89.8",
        "by number of posts",
        "by minutes",
        "Confusion matrix",
        "only fake stories",
    ):
        assert part in page
    assert not re.search(r"https?:|<script|src=", page)


def test_json_is_the_same_for_the_same_seed(evaluate):
    first, second = (
        evaluate("a&b", "--recipe", "floor-tfidf", "--format", "json", "--fresh") for _ in range(2)
    )
    assert first.stdout == second.stdout
    [evaluation] = json.loads(first.stdout)
    assert evaluation["results"][0]["metrics"]["accuracy"]["value"] > 0.9


def test_lists_recipes_with_their_options(evaluate):
    assert "sentences=100" in evaluate("--list", "--recipe", "paper1").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--recipe", "floor-nothing"], "No recipe is named"),
        (["--recipe", "paper2", "--set", "feature=3"], "These recipes have: features"),
        (["--recipe", "paper2", "--set", "features=many"], "whole number"),
        (["--recipe", "paper2", "--set", "features=0"], "1 or more"),
        (["--recipe", "paper2", "--set", "features"], "NAME=VALUE"),
        (["--recipe", "floor", "--report", "missing/report.html"], "no folder"),
    ],
)
def test_a_mistake_gets_a_message(evaluate, arguments, message):
    result = evaluate("a&b", *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
