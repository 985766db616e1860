"""A data folder that the released Factlight made, with labels, tokens and a retrained model."""

import gzip
import json
from pathlib import Path

import pytest
import requests

from tests.examples import beat
from tests.live import LiveServer, wait_for

RELEASED = Path(__file__).parent / "released" / "factlight.db.gz"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "factlight.db").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return tmp_path / "home"


def test_it_opens_with_all_its_data_and_the_server_refits_its_model(home, tmp_path):
    def call(method, path, role="admin", **body):
        headers = {"Authorization": f"Bearer fl_made-up-{role}"}
        return requests.request(method, f"{server.url}/api/v1/{path}", json=body or None, headers=headers)

    with LiveServer(home) as server:
        assert [call("GET", "health", role).json().get("role") for role in ("admin", "analyst")] == [
            "admin",
            "analyst",
        ]
        assert call("GET", "health", "reader").status_code == 401  # it was revoked

        links = ["news.test/hoax", "news.test/sound", "news.test/mistake", "rumours.test/a", "site0.test/new"]
        found = call("POST", "links/lookup", urls=links).json()["results"]
        assert [link["verdict"] for link in found[:3]] == ["likely_false", "no_warning", "not_checked"]
        assert found[3]["source"]["grade"] == "low"
        assert (found[4]["source"]["fake_stories"], found[4]["source"]["real_stories"]) == (8, 7)
        accounts = [f"x:{label}{number}" for label in ("fake", "real") for number in range(30)]
        records = [
            a["evidence"] for a in call("POST", "accounts/lookup", accounts=accounts).json()["results"]
        ]
        assert [sum(r[count] for r in records) for count in ("fake_stories", "real_stories")] == [250, 250]

        wait_for(lambda: call("GET", "health").json()["model"] != "shipped", seconds=240)
        listing = call("GET", "admin/models").json()
        new, old = listing["versions"]
        assert (listing["active"], listing["notice"]) == (new["name"], None)
        assert new["figures"]["labels"] == old["figures"]["labels"] == {"fake": 51, "real": 51}
        assert old["figures"]["accuracy"] > 0.9 and "another release" in old["outdated"]
        checked = server.run("check", beat(tmp_path / "unseen", 10, seed=1), "--format", "jsonl").stdout
        results = [json.loads(line) for line in checked.splitlines()]
        assert [result["probability"] > 0.5 for result in results] == [True, False] * 5
        assert results[0]["model"].endswith(new["name"])
