import json

from server.jobs.running import run_if_due
from tests.ml.claims.samples import BRIDGE, MOON, lines

ROWS = [{"text": MOON}, {"text": BRIDGE}, {"text": "Nothing of the kind"}, {"text": f"Wow! {MOON} today"}]


def test_parts_give_the_groups_that_the_command_line_gives(app, api, cli, client, admin, tmp_path):
    parts = [api("POST", "groups/parts", {"articles": [row]})["id"] for row in ROWS[:2]]
    job = api("POST", "groups", {"parts": parts, "articles": ROWS[2:]})
    with app.app_context():
        run_if_due(job["id"])
    result = api("GET", f"jobs/{job['id']}")["result"]
    assert result["groups"] == ["g1", None, None, "g1"]
    assert result["matching"] == "words" and "words alone" in result["note"]

    (tmp_path / "rows.jsonl").write_text(lines(*ROWS))
    printed = cli("check", tmp_path / "rows.jsonl", "--groups", "--format", "jsonl").stdout
    assert [json.loads(line)["group"] for line in printed.splitlines()] == result["groups"]

    again = client.post("/api/v1/groups", json={"parts": parts}, headers=admin)
    assert again.status_code == 422 and "Send the rows again" in again.text
