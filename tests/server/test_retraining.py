import json
import subprocess
import sys

import pytest
from sqlalchemy import select, update

from server.database.connection import db
from server.database.tables.versions import LearnedValue, ModelVersion
from server.retraining import versions
from tests.examples import SOBER, beat


def results(cli, folder):
    return [json.loads(line) for line in cli("check", folder, "--format", "jsonl").stdout.splitlines()]


def test_too_few_labels_get_a_clear_answer(cli, records):
    result = cli("retrain")
    assert (result.exit_code, "Too few labels" in result.stderr) == (1, True)


def test_a_second_request_joins_the_first_and_can_cancel_it(api):
    first, second = api("POST", "admin/retrain"), api("POST", "admin/retrain")
    assert first["id"] == second["id"]
    assert api("POST", f"jobs/{first['id']}/cancel")["state"] == "cancelled"


def test_retraining_flipped_labels_and_rolling_back(app, api, cli, tmp_path):
    unseen = beat(tmp_path / "unseen", stories=40, seed=1)
    cli("import", "corpus", beat(tmp_path / "beat"))
    before = results(cli, unseen)
    assert cli("retrain").exit_code == 0
    active = api("GET", "admin/models")["active"]
    good = results(cli, unseen)
    assert [result["probability"] > 0.5 for result in good] == [True, False] * 20
    assert api("POST", "check", SOBER)["model"].endswith(active)
    assert api("POST", "check", SOBER)["verdict"] == "no_warning"
    assert active in cli("model", "list").stdout

    flipped = tmp_path / "flipped.csv"
    rows = [f"https://site{n % 7}.test/0-{n},{('true', 'false')[n % 2]}" for n in range(240) if n % 5 < 2]
    flipped.write_text("\n".join(rows))
    assert "is held" in cli("import", "labels", flipped).stderr
    cli("labels", "confirm", 2)
    rejected = cli("retrain")
    assert (rejected.exit_code, "is worse than the active one" in rejected.stderr) == (1, True)
    cli("labels", "undo", 2)
    assert results(cli, unseen) == good

    assert api("POST", "admin/rollback")["active"] == "shipped"
    assert results(cli, unseen) == before
    cli("model", "activate", active)
    assert results(cli, unseen) == good

    api("DELETE", "admin/accounts?account=x:fake17")
    with app.app_context():
        accounts = set(db.session.scalars(select(LearnedValue.account)))
    assert "x:fake16" in accounts
    assert "x:fake17" not in accounts


DIES_WHILE_SAVING = """
import os
from server.retraining import versions
from server import home, settings
with home.open_home(settings.Settings.load()).app_context():
    steps = iter([lambda: None, lambda: os.kill(os.getpid(), 9)])
    versions.save({}, {}, {"x:1": b"1"}, lambda: next(steps)())
"""


def test_a_half_saved_version_is_never_listed_or_activated(app, api, client, admin, records):
    assert subprocess.run([sys.executable, "-c", DIES_WHILE_SAVING], check=False).returncode
    with app.app_context():
        half_saved = db.session.scalars(select(LearnedValue.version)).one()
    assert api("GET", "admin/models") == {"active": "shipped", "notice": None, "versions": []}
    assert client.post(f"/api/v1/admin/models/{half_saved}/activate", headers=admin).status_code == 422
    with app.app_context():
        whole = versions.save({}, {}, {}, lambda: None)
        assert db.session.scalars(select(ModelVersion.name)).all() == [whole]


DIES_WHILE_ACTIVATING = """
import os, sys
from server.retraining import versions
from server import home, settings
with home.open_home(settings.Settings.load()).app_context():
    versions.db.session.commit = lambda: os.kill(os.getpid(), 9)
    versions.activate(sys.argv[1])
"""


def test_a_killed_activation_leaves_the_earlier_version_active(app, api):
    with app.app_context():
        earlier, later = (versions.save({}, {}, {}, lambda: None) for _ in range(2))
        versions.activate(earlier)
    died = subprocess.run([sys.executable, "-c", DIES_WHILE_ACTIVATING, later], check=False)
    assert abs(died.returncode) == 9
    assert api("GET", "admin/models")["active"] == earlier
    assert api("POST", f"admin/models/{later}/activate")["active"] == later
    assert api("POST", "admin/rollback")["active"] == earlier


def test_rolling_back_never_revives_a_version_that_was_rolled_back(app):
    with app.app_context():
        good, bad, latest = (versions.save({}, {}, {}, lambda: None) for _ in range(3))
        versions.activate(good)
        versions.activate(bad)
        assert versions.roll_back() == good
        versions.activate(latest)
        assert [versions.roll_back(), versions.roll_back()] == [good, "shipped"]


@pytest.fixture
def three(app):
    """Versions that were made active one after another."""
    with app.app_context():
        names = [versions.save({}, {}, {}, lambda: None) for _ in range(3)]
        for name in names:
            versions.activate(name)
    return names


def test_a_double_click_rolls_back_or_activates_once(api, client, admin, three):
    for action, active in (
        (f"rollback?expect={three[2]}", 1),
        (f"models/{three[0]}/activate?expect={three[1]}", 0),
    ):
        codes = [client.post(f"/api/v1/admin/{action}", headers=admin).status_code for _ in range(2)]
        assert (codes, api("GET", "admin/models")["active"]) == ([200, 409], three[active])


def test_a_deleted_version_is_skipped_by_rolling_back(api, cli, three):
    assert "can be deleted" in cli("model", "delete", three[2]).stderr
    assert len(api("DELETE", f"admin/models/{three[1]}")["versions"]) == 2
    assert api("POST", "admin/rollback")["active"] == three[0]


def outdate(app):
    with app.app_context():
        db.session.execute(update(ModelVersion).values(text_model="text-of-last-year"))
        db.session.commit()


def test_a_version_of_another_text_model_is_listed_but_not_served(app, api, cli, client, admin, three):
    outdate(app)
    why = f"Version {three[2]} was fitted on another text model, so the shipped model is in use."
    listing = api("GET", "admin/models")
    assert (listing["active"], len(listing["versions"])) == ("shipped", 3)
    assert why in listing["notice"] and why in cli("model", "list").stdout
    assert why in client.get("/admin/models", headers=admin).text
    assert "+" not in api("POST", "check", SOBER)["model"]
    assert "cannot be served" in cli("model", "activate", three[0]).stderr


def test_a_refit_that_gives_no_model_is_not_repeated(app, cli, tmp_path, three):
    outdate(app)
    first, second = (cli("check", beat(tmp_path / name, stories=1)) for name in "ab")
    assert (first.exit_code, "Too few labels" in first.stderr) == (0, True)
    assert "`factlight retrain` tries again" in second.stderr and "Too few labels" not in second.stderr


def test_the_command_line_alone_refits_an_outdated_version(app, api, cli, tmp_path, three):
    cli("import", "corpus", beat(tmp_path / "beat", stories=50))
    outdate(app)
    (result,) = results(cli, beat(tmp_path / "unseen", stories=1, seed=1))
    active = api("GET", "admin/models")["active"]
    assert active not in ("shipped", *three) and result["model"].endswith(active)
    assert api("POST", "admin/rollback")["active"] == "shipped"
