"""With the real models."""

import pytest

from tests.ml.claims.samples import lines, row
from tests.server.evidence.news.conftest import days_ago, report

CLAIM = "The novelist Edda Marsh has died."
DIES, DEATH = (
    "Edda Marsh, prize-winning novelist, dies at 88",
    "Readers mourn the death of novelist Edda Marsh",
)
BOTH = (report("courier.org", DIES), report("gazette.org", DEATH))
BODY = (
    "The council said on Monday that it would name the new reading room after her. The room, which has "
    "space for 60 readers, will open in March after a year of work. It was paid for by a local trust."
)

pytestmark = pytest.mark.usefixtures("claim_models")


@pytest.fixture
def check(api):
    return lambda text=CLAIM, **rest: api("POST", "check", {"text": text} | rest)


@pytest.fixture
def load_check(cli, tmp_path):
    def load(date, claim="The novelist Edda Marsh has died", rating="False"):
        (tmp_path / "checks.jsonl").write_text(lines(row(claim, rating, (), date=date)))
        assert cli("import", "factchecks", tmp_path / "checks.jsonl").exit_code == 0

    return load


def stances(result):
    return [found["stance"] for found in result["coverage"]]


def test_two_outlets_clear_a_message_that_says_nothing_else(load_news, check):
    load_news(*BOTH)
    result = check(f"Is this true?\n{CLAIM}")
    assert (result["verdict"], result["ground"], result["tone"]) == ("no_warning", "coverage", "good")
    assert result["headline"].startswith("Also reported by") and stances(result) == ["confirms"] * 2
    assert not (result["stake"] or result["searches"])
    for more in (f"{CLAIM} The flu jab killed her.", "The novelist Edda Marsh has died from a flu jab."):
        assert check(more)["verdict"] != "no_warning"
    article = check(BODY, title=CLAIM, url="https://town-blog.org/news/edda-marsh")
    assert "confirms" in stances(article) and article["tone"] != "good"


@pytest.mark.parametrize(
    "second",
    [
        report("courier.co.uk", DEATH),
        report("gazette.org", DIES),
        report("gazette.org", "Report: novelist Edda Marsh has died"),
        report("gazette.org", "Blogger says that the novelist Edda Marsh has died"),
        report("gazette.org", DEATH, url="https://gazette.org/opinion/edda-marsh"),
        report("gazette.org", "Novelist Tilda Rowe dies at 88"),
    ],
    ids=["same publisher", "reprint", "hedged", "attributed", "opinion", "someone else"],
)
def test_one_outlet_is_not_enough(load_news, check, second):
    load_news(BOTH[0], second)
    result = check()
    assert result["verdict"] != "no_warning" and stances(result).count("confirms") == 1
    assert result["headline"].startswith("Not verified, but see what")


def test_a_dispute_comes_first_and_withholds_the_clearance(load_news, check):
    load_news(
        *BOTH, report("herald.org", "Novelist Edda Marsh has not died, her family says, denying rumours")
    )
    result = check()
    assert (result["verdict"], result["headline"]) == ("unclear", "Disputed by herald.org")
    assert stances(result)[0] == "disputes"


def test_a_claim_that_most_outlets_still_hedge_is_not_cleared(cli, load_news, check):
    hedged = [
        "Report: novelist Edda Marsh has died",
        "Is Edda Marsh dead?",
        "Writer Edda Marsh is said to have died",
    ]
    for number in range(3):
        cli("rate", f"paper{number}.org", "high")
    for days, verdict in ((1, "unclear"), (3, "no_warning")):
        load_news(*BOTH, *(report(f"paper{number}.org", title, days) for number, title in enumerate(hedged)))
        assert check()["verdict"] == verdict


def test_the_end_of_an_alarm_does_not_confirm_it(load_news, check):
    ended = ("Uganda declares Ebola outbreak over", "Ebola outbreak in Uganda has ended")
    load_news(report("courier.org", ended[0]), report("gazette.org", ended[1]))
    assert "confirms" not in stances(check("There is an Ebola outbreak in Uganda"))


def test_a_level_does_not_confirm_a_change(load_news, check):
    raised = ("Bank of Canada raises interest rates to 5%", "Canada's central bank lifts its key rate to 5%")
    load_news(report("courier.org", raised[0]), report("gazette.org", raised[1]))
    assert "confirms" in stances(check("The Bank of Canada raised interest rates to 5%"))
    assert stances(check("The Bank of Canada raised interest rates by 5%")) == ["mentions"] * 2


def test_reports_do_not_confirm_a_detail_that_they_lack(load_news, check):
    told = (
        "Nine dead after Marlby's Corrin Tower goes up in flames",
        "Marlby grieves as Corrin Tower blaze leaves nine dead",
    )
    load_news(report("courier.org", told[0]), report("gazette.org", told[1]))
    assert check("Corrin Tower in Marlby burned, nine dead")["tone"] == "good"
    for changed in (
        "Corrin Tower in Ashgate burned, nine dead",
        "Corrin Tower in Marlby burned, nine nurses dead",
    ):
        assert stances(check(changed)) == ["mentions"] * 2


def test_the_note_names_the_sentence_that_nobody_reports(load_news, check):
    load_news(*BOTH)
    [note] = check(f"{CLAIM} Send money for her funeral today.")["notes"]
    assert note.startswith("Only a part") and "“Send money for her funeral today.”" in note


@pytest.mark.parametrize("address", ["https://marsh-fund.example/give", "marsh.top", "0700 900 123"])
def test_true_news_does_not_clear_an_address_beside_it(load_news, check, address):
    load_news(*BOTH)
    assert check(f"The novelist Edda Marsh has died {address}")["tone"] != "good"


def test_a_headline_that_names_nobody_does_not_dispute_news_from_elsewhere(load_news, check):
    load_news(report("herald.org", "Schools will not close on Friday, minister says"))
    assert "disputes" in stances(check("Schools will close on Friday"))
    assert "disputes" not in stances(check("Schools in Argentina will close on Friday"))


def test_another_banks_decision_is_no_dispute(load_news, check):
    load_news(report("herald.org", "Bank of Japan holds interest rates steady"))
    assert "disputes" not in stances(check("The Bank of Canada has cut interest rates."))


def test_reports_outrank_an_older_check_and_no_later_one(load_news, load_check, check):
    load_news(*BOTH)
    load_check("2016-04-02")
    result = check()
    assert result["ground"] == "coverage" and result["fact_checks"][0]["date"] == "2016-04-02"
    load_check(f"{days_ago(0):%Y-%m-%d}")
    assert check()["verdict"] == "likely_false"


def test_reports_of_a_death_outrank_no_check_of_its_supposed_cause(load_news, load_check, check):
    hoax = "The novelist Edda Marsh was poisoned and has died"
    load_news(*BOTH)
    load_check(f"{days_ago(5):%Y-%m-%d}", hoax)
    result = check(hoax)
    assert result["verdict"] == "likely_false" and "confirms" not in stances(result)


def test_neither_a_pages_own_publisher_nor_a_site_that_lost_its_rating_counts(cli, load_news, check):
    load_news(*BOTH)
    own = check(BODY, title=DIES, url="https://courier.co.uk/books/edda-marsh")
    assert [found["site"] for found in own["coverage"]] == ["gazette.org"]
    cli("rate", "gazette.org", "mixed")
    assert [found["site"] for found in check()["coverage"]] == ["courier.org"]


@pytest.mark.parametrize(("days", "is_fresh"), [(1, True), (20, False)])
def test_silence_accuses_nobody_and_is_told_only_of_a_fresh_index(load_news, check, days, is_fresh):
    claim = "Chemists must stop selling ibuprofen & aspirin, as they cause kidney disease"
    before = check(claim)
    load_news(report("courier.org", DIES, days), report("gazette.org", DEATH, days))
    result = check(claim)
    assert (result["verdict"], result["probability"]) == (before["verdict"], before["probability"])
    assert any("2 well-rated outlets since" in note for note in result["notes"]) == is_fresh
    assert (result["coverage"], result["stake"]) == ([], "health")
    assert len(result["searches"]) == 2 and all("ibuprofen%20%26" in s["url"] for s in result["searches"])
