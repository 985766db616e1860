import json

from server.evidence.factchecks import importing
from tests.live import factlight
from tests.ml.claims.samples import BRIDGE, MOON, PAGE, feed, lines, review, row
from tests.server.evidence.ratings.publisher import look_up

REWORDED = "The astronauts came home from the Moon with cheddar cheese"


def status(client):
    return client.get("/api/v1/sources").json["fact_checks"]


def reviews(count):
    return [
        review(f"Claim {n}", f"https://hoaxes.org/{n}", f"https://checkers.org/{n}") for n in range(count)
    ]


def test_importing_again_updates_and_other_files_add(client, load):
    load(row(id="1"))
    load(row(id="1", pages=["https://hoaxes.org/other"]))
    assert look_up(client, PAGE)["fact_checks"] == []
    load(row(BRIDGE, id="1", url="https://other-checkers.org/1"))
    assert status(client)["count"] == 2


def test_appearances_survive_repeats_and_a_format_that_has_none(client, load, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    pages = [f"https://hoaxes.org/{number}" for number in range(3)]
    assert load(text=feed(*(review(page=page) for page in pages))).stdout == "Imported 1 fact-check.\n"
    reply = {"text": MOON, "claimReview": [{"url": "https://checkers.org/moon", "textualRating": "False"}]}
    load(text=json.dumps({"claims": [reply]}))
    assert status(client)["count"] == 1
    assert {look_up(client, page)["verdict"] for page in pages} == {"likely_false"}


def test_a_folder_stands_for_its_files(cli, client, tmp_path):
    folder = tmp_path / "saved"
    folder.mkdir()
    (folder / "feed.json").write_text(feed(*reviews(2)))
    assert cli("import", "factchecks", folder).stdout == "Imported 2 fact-checks.\n"
    (folder / "factchecks.jsonl").write_text(lines(row()))
    assert cli("import", "factchecks", folder).stdout == "Imported 1 fact-check.\n"


def test_a_broken_file_changes_nothing(client, load, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 1)
    load(row())
    result = load(text=lines(row(rating="True"), row(id="2"), row(id="3"))[:-9])
    assert result.exit_code == 1 and "Line 3" in result.stderr
    assert "no fact-checks" in load(text='{"error": {"code": 403}}').stderr
    assert status(client)["count"] == 1
    assert look_up(client, PAGE)["verdict"] == "likely_false"


def test_the_feed_withdraws_its_own_checks_unless_it_looks_cut_short(cli, client, load, publisher):
    load(row())
    publisher.files["claimreview"] = feed(*reviews(20))
    cli("import", "factchecks")
    assert status(client)["kept_fresh"]

    publisher.cut_short = {"claimreview"}
    assert "cut short" in cli("import", "factchecks").stderr
    publisher.files["claimreview"], publisher.cut_short = feed(*reviews(10)), set()
    assert "cut short" in cli("import", "factchecks").stderr
    assert status(client)["count"] == 21 and status(client)["error"]

    publisher.files["claimreview"] = feed(*reviews(19))
    cli("import", "factchecks")
    assert status(client)["count"] == 20 and not status(client)["error"]
    assert look_up(client, "https://hoaxes.org/19")["fact_checks"] == []
    assert look_up(client, PAGE)["verdict"] == "likely_false"


def test_without_the_models_only_the_very_words_decide_and_it_says_so(client, tmp_path, database_url):
    (tmp_path / "rows.jsonl").write_text(lines(row()))
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "FACTLIGHT_MODEL_CACHE": ""}
    settings = offline | {"FACTLIGHT_DATABASE_URL": database_url}
    done = factlight(tmp_path / "home", "import", "factchecks", tmp_path / "rows.jsonl", env=settings)
    assert done.returncode == 0 and "only word-for-word matches decide" in done.stdout
    assert status(client)["matching"] == "words"
    same, reworded = (client.post("/api/v1/check", json={"text": text}).json for text in (MOON, REWORDED))
    assert same["verdict"] == "likely_false" != reworded["verdict"]
    assert reworded["fact_checks"] and "The claim models are not installed" in json.dumps(reworded)


def test_the_old_option_and_a_folder_without_the_models_name_what_is_needed(load, tmp_path, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_MODEL_CACHE", str(tmp_path / "cache"))
    assert "--encoder is now --models" in load(row(), options=["--encoder", tmp_path]).stderr
    assert "no whole copy of model.safetensors" in load(row(), options=["--models", tmp_path]).stderr


def test_a_sheet_of_checks_as_a_spreadsheet_saves_it(cli, client, tmp_path):
    sheet = tmp_path / "desk.csv"
    rows = [
        "Claim;Verdict;Fact-checker;Link;Appearances",
        f'"{MOON}; at a café";False;Our desk;https://desk.org/1;"{PAGE}, https://a.org/1,2"',
        f"{BRIDGE};True;;;",
        ";False;;;",
    ]
    sheet.write_text("\r\n".join(rows), encoding="utf-16")
    assert (
        cli("import", "factchecks", sheet).stdout == "Imported 2 fact-checks. Left out 1 without a claim.\n"
    )
    for page in (PAGE, "https://a.org/1,2"):
        [check] = look_up(client, page)["fact_checks"]
        assert (check["claim"], check["publisher"]) == (f"{MOON}; at a café", "Our desk")
    sheet.write_text("url,label\nhttps://a.org/1,fake\n")
    assert "no claim column" in cli("import", "factchecks", sheet).stderr
