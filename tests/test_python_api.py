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
