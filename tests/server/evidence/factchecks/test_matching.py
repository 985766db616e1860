"""Claims matched with the real models, among invented checks."""

from datetime import date, timedelta

import pytest

from tests.examples import SOBER
from tests.ml.claims.samples import BRIDGE, MOON, row

RECENT = (date.today() - timedelta(days=30)).isoformat()
CHECKS = {
    "bridge": (BRIDGE, "False", "2022-05-10"),
    "moon": (MOON, "False", RECENT),
    "garlic": ("Drinking boiled garlic water cures influenza overnight", "False", RECENT),
    "recall": ("Volta Motors is recalling every car that it has ever made", "False", RECENT),
    "forests": ("Nora Quist owns most of the forests in Finland", "False", RECENT),
    "fine": ("Cyclists will be fined 300 euros for riding without a bell", "False", RECENT),
    "arrest": ("Senator Dale Whitcomb was arrested", "False", "2019-02-01"),
    "death": ("The singer Marta Lindqvist has died", "False", "2019-02-01"),
    "new death": ("The actor Ravi Menon has died", "False", RECENT),
    "flood": ("A photograph shows the cathedral square in Cologne under water", "Miscaptioned", RECENT),
    "otters": ("Sea otters hold hands while they sleep so that they do not drift apart", "True", RECENT),
}
CHATTER = "We had a lovely weekend at the lake, and the children finally learned to swim. " * 20


@pytest.fixture
def check(claim_models, client, load):
    load(*(row(claim, rating, (), key, date=day) for key, (claim, rating, day) in CHECKS.items()))

    def check(text, **more):
        result = client.post("/api/v1/check", json={"text": text} | more).json
        result["found"] = [(check["id"], check["match"]) for check in result["fact_checks"]]
        return result

    return check


def test_a_claim_is_flagged_in_other_words_and_languages(check):
    for key, text in [
        (
            "bridge",
            "Unbelievable!! Springfield's mayor has just sold off our harbour bridge to some casino 😡",
        ),
        ("garlic", "Drink some boiled garlic water and your flu is cured in one night. Pls share"),
        ("garlic", "Beber agua de ajo hervido cura la gripe en una noche. ¡Compártelo!"),
        ("recall", f"{CHECKS['recall'][0]}. Leave yours in the garage."),
        ("recall", f"{CHECKS['recall'][0]}. Nobody will tell you that!"),
        ("moon", "Астронавты привезли с Луны сыр чеддер"),
        ("moon", "अंतरिक्ष यात्री चांद से चेडर चीज़ लेकर आए"),
        ("moon", "ASTRONAUTS BROUGHT\nCHEDDAR BACK\nFROM THE MOON"),
        ("moon", "ASTRONAUTS BROUGHT\nBACK CHEDDAR CHEESE\nFROM THE MOON"),
        (
            "fine",
            f"Hi all!\n\n{CHATTER}From now on cyclists get a fine of 300 euros if they ride with no bell.",
        ),
    ]:
        result = check(text)
        assert (result["verdict"], result["found"][:1]) == ("likely_false", [(key, "repeats_claim")]), text


def test_a_text_that_denies_narrows_or_changes_a_claim_is_not_flagged(check):
    for text in [
        f"{BRIDGE}. I checked, and it is bogus.",
        f"{BRIDGE}. Every bit of that is invented.",
        f"{BRIDGE}. Dat is verzonnen.",
        f"Oh sure. {BRIDGE}. And I'm the Emperor of China.",
        f"{BRIDGE}. {CHATTER} Anyway, that story about the bridge turned out to be a hoax.",
        "Non, boire de l'eau d'ail bouillie ne guérit pas la grippe",
        "The mayor of Springfield refused to sell the harbour bridge to a casino",
        "The mayor of Dover sold the harbour bridge to a casino",
        "Volta Motors is recalling cars",
        "Nora Quist owns forests",
        "Nora Quist owns a forest",
        "Is Volta Motors recalling cars?",
        "Does Nora Quist own forests?",
        "Cyclists will be fined 15 euros for riding without a bell",
    ]:
        assert check(text)["verdict"] != "likely_false", text


def test_a_ruling_carries_its_date_and_says_when_its_check_is_in_another_language(check):
    result = check("Der Bürgermeister von Springfield hat die Hafenbrücke an ein Casino verkauft")
    assert result["headline"] == "Repeats a claim that Checkers rated false in May 2022"
    assert result["signals"][0]["sentence"].endswith("That check is in English.")


def test_an_old_check_does_not_decide_what_can_happen_any_day(check):
    for text in ("Police have arrested Senator Dale Whitcomb", CHECKS["death"][0], "Marta Lindqvist ist tot"):
        result = check(text)
        assert (result["verdict"], result["found"][0][1]) == ("unclear", "same_subject"), text
        assert "may no longer hold" in result["signals"][0]["sentence"]
    for text in (CHECKS["arrest"][0], "Actor Ravi Menon passed away"):
        assert check(text)["verdict"] == "likely_false", text


def test_a_check_of_a_picture_decides_only_what_is_said_of_a_picture(check):
    result = check("The cathedral square in Cologne is under water")
    assert (result["verdict"], result["found"]) == ("unclear", [("flood", "same_subject")])
    assert check("This photo shows Cologne's cathedral square under water")["verdict"] == "likely_false"


def test_a_question_gets_the_check_as_its_answer_and_a_remark_gets_none(check):
    result = check("Does drinking boiled garlic water cure the flu overnight?")
    assert result["headline"].startswith("Asks about a claim that Checkers rated false")
    assert check(f"Is it true that {MOON.lower()}?")["found"] == [("moon", "repeats_claim")]
    assert check("Does Nora Quist own forests in Finland?")["headline"].startswith(
        "Not sure: it is like a claim that Checkers rated false"
    )
    for remark in (
        "Look at the moon tonight, it is huge",
        "I will bring cheese and garlic bread",
        "Good morning",
    ):
        assert check(remark)["found"] == [], remark


def test_a_true_claim_clears_only_a_text_that_says_no_more(check):
    assert check("So as not to drift apart, sleeping sea otters hold hands")["verdict"] == "no_warning"
    assert (
        check(f"{CHECKS['otters'][0]}. That is why the navy trains them as spies.")["verdict"] != "no_warning"
    )


def test_an_article_is_flagged_by_its_headline_unless_it_asks_or_debunks(check):
    def verdict(title, opening=""):
        return check(opening + SOBER["text"], title=title, url="https://blog.example.org/a")["verdict"]

    assert verdict("Springfield mayor sells harbour bridge to casino") == "likely_false"
    assert verdict("Did Springfield's mayor sell the harbour bridge to a casino?") != "likely_false"
    assert verdict(BRIDGE, "So says a viral post, but the claim is false. ") != "likely_false"
