from ml.schema.inputs import EngagementInput
from server.database.connection import db
from server.store.articles import articles_for_links, save_engagements
from tests.server.evidence.ratings.publisher import look_up

PATH = "/api/v1/admin/sources/overrides"


def test_an_override_outranks_the_lists_and_outlasts_an_import(cli, client, admin, headers_for):
    new = {"site": "https://www.Hoaxes.org/", "grade": "high", "note": "Under new owners."}
    assert client.put(PATH, json=new, headers=headers_for("analyst")).status_code == 403
    assert client.put(PATH, json=new, headers=admin).json["grade"] == "high"
    cli("import", "sources")
    source = look_up(client, "https://hoaxes.org/a")["source"]
    assert source["grade"] == "high" and source["summary"].endswith("Under new owners.")
    assert [row["site"] for row in client.get(PATH, headers=admin).json["overrides"]] == ["hoaxes.org"]

    assert client.delete(f"{PATH}?site=hoaxes.org", headers=admin).status_code == 204
    assert client.delete(f"{PATH}?site=hoaxes.org", headers=admin).status_code == 404
    assert look_up(client, "https://hoaxes.org/a")["source"]["grade"] == "low"


def test_the_command_shows_sets_lists_and_removes(cli):
    assert cli("rate", "a.org").stdout == "No imported list rates this site.\n"
    assert "rates a.org/jokes as satire" in cli("rate", "a.org/jokes", "satire").stdout
    assert "a.org/jokes" in cli("rate").stdout
    assert "No imported list" in cli("rate", "a.org/jokes", "--remove").stdout
    assert "label it" in cli("rate", "youtube.com/watch?v=1", "low").stderr
    assert "not a valid" in cli("rate", "no site", "low").stderr


def test_badges_follow_imports_and_overrides(app, cli, client):
    with app.app_context():
        ids = articles_for_links([f"https://hoaxes.org/{number}" for number in range(12)])
        save_engagements([(id, EngagementInput(account_id="7", id=f"post{id}")) for id in ids])
        db.session.commit()

    def badge():
        return client.post("/api/v1/accounts/lookup", json={"accounts": ["x:7"]}).json["results"][0]["badge"]

    assert badge() == "unknown"
    cli("import", "sources")
    assert badge() == "not_credible"
    cli("rate", "hoaxes.org", "high")
    assert badge() == "credible"
