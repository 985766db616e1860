import json
from pathlib import Path

import pytest

import factlight
from tests.examples import SOBER


def test_every_kind_of_row_gives_what_the_command_gives(cli, tmp_path):
    rows = [{"text": SOBER["text"]}, SOBER | {"id": 7}, {"url": "ftp://files.test/a"}, {"title": 5}]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    printed = [json.loads(line) for line in cli("check", path, "--format", "jsonl").stdout.splitlines()]
    assert [result["verdict"] for result in printed] == ["no_warning"] * 2 + ["not_checked"] * 2
    for given in (path, [path], rows, iter([SOBER["text"], *rows[1:]])):
        assert [result.model_dump(mode="json") for result in factlight.check(given)] == printed


def test_only_a_path_opens_a_file(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(SOBER["text"], encoding="utf-8")
    by_name, by_path = factlight.check([str(path), path])
    assert (by_name.verdict, by_path.verdict) == ("not_checked", "no_warning")
    with pytest.raises(factlight.InputError, match="missing"):
        factlight.check(Path("missing.csv"))


def test_accounts_match_the_command(cli):
    printed = [
        json.loads(line)
        for line in cli("account", "x:1", "nonsense", "--format", "jsonl").stdout.splitlines()
    ]
    assert [result.model_dump(mode="json") for result in factlight.accounts(["x:1", "nonsense"])] == printed
    assert printed[1]["error"]


def test_a_dataframe_gives_a_result_for_each_row_and_comes_back_as_one(app):
    pd = pytest.importorskip("pandas")
    cells = {
        "ID": [7, 8, None],
        "Headline": [SOBER["title"], None, None],
        "text": [SOBER["text"], SOBER["text"], None],
    }
    frame = pd.DataFrame(cells | {"url": float("nan"), "seen": pd.NaT, 0: 1.5})
    for given in (frame, frame.convert_dtypes()):
        first, second, empty = results = factlight.check(given)
        assert [repr(result.id) for result in results] == ["7", "8", "None"]
        assert (first.title, first.error, second.error) == (SOBER["title"], None, None)
        assert "nothing to check" in empty.error
    for given in (frame["text"], frame.to_dict("records")):
        assert [result.error for result in factlight.check(given)] == [None, None, empty.error]
    table = pd.DataFrame(map(factlight.result_row, results), index=frame.index)
    assert list(table["verdict"]) == [result.verdict for result in results]
