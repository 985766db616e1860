import pytest

from ml.schema.reasons import PAYWALL, TOO_SHORT
from server.desk.replies import NOTHING_KNOWN, ONLY_SIMILAR
from tests.server.desk.examples import RUMOUR

CHECK = {
    "id": "c",
    "claim": RUMOUR,
    "publisher": "Snopes",
    "url": "https://snopes.com/w",
    "date": "2022-05-03",
}
REPORT = {"url": "https://paper.example/a", "site": "paper.example", "title": "Water is safe, board says"}


@pytest.fixture
def reply(client):
    return lambda **result: client.post("/api/v1/replies", json=result).json


@pytest.mark.parametrize("verdict", ["likely_false", "no_warning", "satire", "unclear"])
@pytest.mark.parametrize("ground", ["wording", "sharers"])
def test_warning_signs_are_never_sent_as_a_finding_either_way(reply, verdict, ground):
    said = reply(verdict=verdict, ground=ground, headline="Written like false news", fact_checks=[CHECK])
    assert said == {"text": NOTHING_KNOWN, "may_ask": True}


def test_a_fact_check_is_quoted_with_its_date_and_link(reply):
    check = CHECK | {"rating": "Pants on Fire", "ruling": "false", "match": "repeats_claim"}
    said = reply(verdict="likely_false", ground="ruling", fact_checks=[check])
    lines = [f"Snopes rated this claim “Pants on Fire” on 2022-05-03: “{RUMOUR}”", CHECK["url"]]
    assert said == {"text": "\n".join(lines), "may_ask": False}


@pytest.mark.parametrize(("ruling", "match"), [("true", "repeats_claim"), ("false", "same_subject")])
def test_a_check_that_did_not_decide_is_not_given_as_the_answer(reply, ruling, match):
    said = reply(
        verdict="unclear", fact_checks=[CHECK | {"rating": ruling, "ruling": ruling, "match": match}]
    )
    assert (said["text"].startswith(ONLY_SIMILAR), said["may_ask"]) == (True, True)


def test_a_label_that_outranks_a_check_is_the_reason_that_is_given(reply):
    check = CHECK | {"rating": "False", "ruling": "false", "match": "decides"}
    said = reply(verdict="no_warning", ground="ruling", fact_checks=[check])
    assert said["text"] == "Fact-check Desk has marked this story as real news."


def test_only_outlets_that_take_a_side_are_linked(reply):
    reports = [
        REPORT | {"stance": "disputes"},
        REPORT | {"stance": "mentions", "url": "https://other.example"},
    ]
    text = reply(verdict="unclear", coverage=reports)["text"]
    assert (REPORT["url"] in text, "other.example" in text) == (True, False)


def test_a_page_that_could_not_be_read_is_not_passed_off_as_searched(reply):
    paywall = {"reason": PAYWALL.sentence, "reason_code": PAYWALL.code}
    assert reply(url="https://paper.example/a", **paywall)["text"].startswith(PAYWALL.sentence)
    assert reply(reason=TOO_SHORT.sentence, reason_code=TOO_SHORT.code)["text"] == NOTHING_KNOWN
