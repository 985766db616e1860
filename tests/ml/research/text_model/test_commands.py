from click.testing import CliRunner

from server.cli import main


def test_the_recipe_is_evaluated_on_folds_by_publisher(corpora, tmp_path):
    options = ["--recipe", "text-ngrams", "--only-folds", "1", "--format", "json"]
    places = ["--cache", str(tmp_path), "--report", str(tmp_path / "report.html")]
    result = CliRunner().invoke(main, ["evaluate", str(corpora / "web"), *options, *places])
    assert result.exit_code == 0, result.output
    assert "Mainstream with a banner" in result.stdout


def test_building_from_the_wrong_folder_says_so_and_writes_nothing(tmp_path):
    result = CliRunner().invoke(main, ["build-text-model", str(tmp_path), "--out", str(tmp_path / "model")])
    assert result.exit_code == 1
    assert "holds no corpus folders" in result.output
    assert not any(tmp_path.iterdir())
