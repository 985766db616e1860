import json

import lxml.etree
import lxml.html
import pytest

from server.evidence.factchecks.following import follow
from tests.live import LiveServer, factlight
from tests.server.desk.examples import MARKUP, OTHER, REWORDED, RULING, RUMOUR, SPANISH

ADD = ("rulings", "add", RUMOUR, "--rating", "false", "--why", RULING["why"])
LINK = "https://blog.example/water"
OFFER = "Bus travel in Lowmarket will be free for pensioners from March."
SCAM = f"{OFFER} Send your bank card number and PIN to 0700 123 to claim your pass."


@pytest.fixture
def check(api):
    return lambda text: api("POST", "check", {"text": text})


@pytest.fixture
def link_verdict(api):
    return lambda: api("POST", "links/lookup", {"urls": [LINK]})["results"][0]["verdict"]


def test_a_ruling_its_labels_and_its_answers_follow_each_correction(api, tip, answer_to, check, link_verdict):
    ticket = tip(RUMOUR, url=LINK)
    ruling = api("POST", "rulings", RULING | {"case": 1, "label_arrivals": [1]})
    assert (check(RUMOUR)["verdict"], link_verdict()) == ("likely_false", "likely_false")
    assert check(RUMOUR)["fact_checks"][0]["explanation"] == RULING["why"]
    assert RULING["why"] in answer_to(ticket)["text"]

    api("PUT", "rulings/1", RULING | {"rating": "true", "why": "A second test found it.", "version": 1})
    assert [found["ruling"] for found in check(RUMOUR)["fact_checks"]] == ["true"]
    assert (link_verdict(), "A second test" in answer_to(ticket)["text"]) == ("no_warning", True)

    withdrawn = api("DELETE", f"rulings/{ruling['id']}")
    assert [version["rating"] for version in withdrawn["earlier"]] == ["true", "false"]
    assert (check(RUMOUR)["fact_checks"], link_verdict()) == ([], "not_checked")
    assert (api("GET", "cases/1")["status"], answer_to(ticket)["state"]) == ("open", "waiting")


def test_ticked_stories_are_labelled_again_after_a_rating_that_labels_nothing(api, tip, link_verdict):
    tip(RUMOUR, url=LINK)
    api("POST", "rulings", RULING | {"case": 1, "label_arrivals": [1]})
    verdicts = []
    for version, rating in enumerate(("misleading", "unproven", "false"), 1):
        api("PUT", "rulings/1", RULING | {"rating": rating, "version": version})
        verdicts.append(link_verdict())
    assert verdicts == ["not_checked", "not_checked", "likely_false"]


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({}, 409, "Ruling 1 is already about this claim"),
        ({"claim": f"*{RUMOUR.upper()[:-1]}*!! 🙏", "rating": "true"}, 409, "Ruling 1 is already about"),
        ({"claim": f"{LINK} !"}, 422, "in words"),
        ({"claim": OTHER, "why": " \n"}, 422, "needs its reason"),
        ({"claim": OTHER, "evidence": ["javascript:alert(1)"]}, 422, "is not a web link"),
        ({"claim": OTHER, "case": 1, "rating": "unproven", "label_arrivals": [1]}, 422, "labels a story"),
        ({"claim": OTHER, "case": 1, "label_arrivals": [9]}, 409, "no longer in this case"),
    ],
)
def test_a_ruling_that_is_refused_leaves_nothing(api, analyst, tip, check, change, status, message):
    tip(OTHER)
    api("POST", "rulings", RULING)
    refused = analyst("Ana")("POST", "rulings", RULING | change)
    assert (refused.status_code, message in refused.text) == (status, True)
    assert (len(api("GET", "rulings")["rulings"]), check(OTHER)["fact_checks"]) == (1, [])


def test_a_correction_of_an_old_version_is_refused(api, analyst):
    api("POST", "rulings", RULING)
    analyst("Ana")("PUT", "rulings/1", RULING | {"why": "Hers", "version": 1})
    late = analyst("Ben")("PUT", "rulings/1", RULING | {"why": "His", "version": 1})
    assert (late.status_code, "Ana has corrected" in late.text) == (409, True)


def test_a_ruling_from_the_command_line_answers_only_the_cases_that_repeat_it(
    cli, tip, group, answer_to, check
):
    tickets = [tip(RUMOUR), tip(OTHER)]
    group()
    assert "It answers case 1." in cli(*ADD).output
    assert [answer_to(ticket)["state"] for ticket in tickets] == ["ruled", "waiting"]
    assert answer_to(tip(RUMOUR))["state"] == "ruled"
    assert "The feed is off" in cli("rulings", "publish", "--name", "Lowmarket Checks").output
    assert check(RUMOUR)["fact_checks"][0]["publisher"] == "Lowmarket Checks"
    cli("rulings", "withdraw", 1)
    assert "withdrawn" in cli("rulings", "list").output
    assert json.loads(cli("rulings", "export").stdout) == []


def test_what_joins_a_ruled_case_without_repeating_its_claim_waits_for_an_analyst(api, tip, group, answer_to):
    tip(RUMOUR)
    group()
    api("POST", "rulings", RULING | {"case": 1, "claim": "Officials hid a failed inspection."})
    ticket = tip(REWORDED)
    group()
    assert (api("GET", "cases/1")["status"], answer_to(ticket)["state"]) == ("open", "waiting")
    api("POST", "cases/1/answer", {"ruling": 1})
    assert answer_to(ticket)["state"] == "ruled"


@pytest.mark.parametrize(("rating", "state"), [("true", "waiting"), ("false", "ruled")])
def test_a_true_ruling_does_not_answer_a_scam_that_repeats_it(
    claim_models, cli, tip, group, answer_to, rating, state
):
    before = tip(SCAM)
    group()
    cli("rulings", "add", OFFER, "--rating", rating, "--why", "See the budget.")
    assert answer_to(before)["state"] == state


def test_a_true_ruling_does_not_answer_a_scam_that_joins_its_case(claim_models, api, tip, group, answer_to):
    tip(OFFER)
    group()
    api("POST", "rulings", RULING | {"case": 1, "claim": OFFER, "rating": "true"})
    ticket = tip(SCAM)
    group()
    assert (api("GET", "cases/1")["asked"], answer_to(ticket)["state"]) == (2, "waiting")


def test_a_true_storys_link_does_not_vouch_for_other_words(api, tip, answer_to):
    tip(RUMOUR, url=LINK)
    api("POST", "rulings", RULING | {"case": 1, "rating": "true"})
    tickets = [tip(url=LINK), tip(RUMOUR.upper(), url=LINK), tip("Pay our agent for a filter.", url=LINK)]
    assert [answer_to(ticket)["state"] for ticket in tickets] == ["ruled", "ruled", "waiting"]
    assert api("GET", "cases/1")["status"] == "open"


def test_a_ruling_that_overlaps_an_earlier_one_names_it(claim_models, cli):
    assert "same claim" not in cli(*ADD).output
    added = cli("rulings", "add", REWORDED, "--rating", "unproven", "--why", "Not tested.")
    assert "Ruling 1 (false) may be about the same claim." in added.output


def test_the_feed_is_off_until_an_admin_turns_it_on_and_text_stays_text(make_app, api, analyst, tip):
    stranger = make_app(public_url="https://checks.example").test_client()
    paths = ("/rulings/1", "/rulings/feed.json", "/rulings/feed.atom")
    tip(RUMOUR, comment="From my neighbour")
    analyst("Ana")("POST", "rulings", RULING | {"case": 1, "claim": f"{MARKUP}\x08", "why": MARKUP})
    assert [stranger.get(path).status_code for path in paths] == [401, 404, 404]
    wanted = {"publisher": "Lowmarket <Checks>", "feed": True}
    assert analyst("Ana")("PUT", "admin/publishing", wanted).status_code == 403
    api("PUT", "admin/publishing", wanted)
    page, listed, atom = (stranger.get(path) for path in paths)
    tree = lxml.html.fromstring(page.text)
    markup = json.loads(tree.find(".//script[@type='application/ld+json']").text)
    assert (markup["claimReviewed"], markup["url"]) == (MARKUP, "https://checks.example/rulings/1")
    assert ([markup], tree.findall(".//main//img")) == (json.loads(listed.text), [])
    assert lxml.etree.fromstring(atom.data).findtext("{*}entry/{*}title") == f"False: {MARKUP}"
    assert not any(word in reply.text for reply in (page, listed, atom) for word in ("Ana", "neighbour"))
    api("DELETE", "rulings/1")
    assert not any("onerror" in stranger.get(path).text for path in paths)


def test_a_second_data_folder_that_imports_the_export_flags_the_same_rewordings(claim_models, tmp_path):
    def run(home, *arguments):
        done = factlight(
            tmp_path / home, *arguments, env={"FACTLIGHT_MODEL_CACHE": str(claim_models.folder.parent)}
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("ours", *ADD, "--evidence", "water.example/tests")
    (tmp_path / "rulings.json").write_text(exported := run("ours", "rulings", "export"), encoding="utf-8")
    [review] = json.loads(exported)
    # Google requires the first three, and recommends the others.
    assert (review["@type"], review["claimReviewed"]) == ("ClaimReview", RUMOUR)
    assert review["reviewRating"]["alternateName"] == "False"
    assert review["url"].endswith("/rulings/1")
    assert review["author"]["name"] and review["datePublished"] and review["itemReviewed"]["@type"] == "Claim"

    run("theirs", "import", "factchecks", tmp_path / "rulings.json")
    messages = tmp_path / "messages.jsonl"
    messages.write_text("".join(json.dumps({"text": text}) + "\n" for text in (REWORDED, SPANISH, OTHER)))
    for home in ("ours", "theirs"):
        results = map(json.loads, run(home, "check", messages, "--format", "jsonl").splitlines())
        assert [result["verdict"] == "likely_false" for result in results] == [True, True, False], home


def test_a_factlight_that_follows_the_feed_gets_corrections_and_withdrawals(
    tmp_path, monkeypatch, app, check
):
    def followed():
        with app.app_context():
            follow(lambda *_: None)
        return [
            found["ruling"] for found in check(RUMOUR)["fact_checks"] if found["match"] == "repeats_claim"
        ]

    with LiveServer(tmp_path / "publisher", arguments=["--no-worker"]) as publisher:
        monkeypatch.setenv("FACTLIGHT_FACTCHECK_FEEDS", f"{publisher.url}/rulings/feed.atom")
        publisher.call("PUT", "admin/publishing", json={"publisher": "Lowmarket Checks", "feed": True})
        publisher.call("POST", "rulings", json=RULING)
        assert followed() == ["false"]
        corrected = RULING | {
            "rating": "misleading",
            "article_url": "https://paper.example/water",
            "version": 1,
        }
        publisher.call("PUT", "rulings/1", json=corrected)
        assert followed() == ["mixed"]
        publisher.call("DELETE", "rulings/1")
        assert followed() == []
