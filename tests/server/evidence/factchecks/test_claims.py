from tests.examples import SOBER
from tests.ml.claims.samples import BRIDGE, MOON, row

NOTICE = (
    "The council said on Monday that the library would open an hour later during the summer, while the "
    "roof is repaired, and that books could be returned at the town hall."
)


def check(client, **article):
    return client.post("/api/v1/check", json=article).json


def test_a_repeated_claim_is_flagged_with_its_check_first(client, load):
    load(row())
    result = check(client, text=f"Forwarded many times\n\n{MOON} https://example.org/a")
    assert (result["verdict"], result["ground"]) == ("likely_false", "ruling")
    assert result["headline"] == "Repeats a claim that Checkers rated false in March 2024"
    assert result["fact_checks"][0]["match"] == "repeats_claim"
    first = result["signals"][0]
    assert first["name"] == "fact_check"
    assert all(part in first["sentence"] for part in (MOON, "2024-03-01", "https://checkers.org/moon"))


def test_other_ratings_say_so(claim_models, client, load):
    load(row(rating="Half true"), row(BRIDGE, "True", id="bridge"))
    results = [
        check(client, text=text) for text in (MOON, BRIDGE, f"{BRIDGE}. Send us money to buy it back.")
    ]
    assert [(result["verdict"], result["headline"]) for result in results] == [
        ("unclear", "Repeats a claim that Checkers rated mixed in March 2024"),
        ("no_warning", "Repeats a claim that Checkers rated true in March 2024"),
        ("unclear", "Only a part of this is known to be true"),
    ]


def test_a_denial_shows_the_check_and_is_neither_flagged_nor_green(claim_models, client, load):
    load(row())
    result = check(client, text="No, astronauts never brought cheddar cheese back from the Moon")
    assert (result["verdict"], result["signals"][0]["name"]) == ("unclear", "fact_check")
    assert result["fact_checks"][0]["match"] == "same_subject"


def test_a_short_message_that_matches_nothing_says_why_it_is_not_green(client, load):
    for words in ("No fact-checks are imported", "No fact-check of this claim was found"):
        result = check(client, text=NOTICE)
        assert result["verdict"] == "unclear" and words in result["signals"][0]["sentence"]
        assert words in check(client, text="The library opens late")["reason"]
        assert check(client, **SOBER)["verdict"] == "no_warning"
        load(row())


def test_a_headline_decides_an_article_except_where_it_may_be_quoted(cli, client, load):
    load(row(pages=[]))
    cli("rate", "daily-record.org", "high")
    article = {"title": MOON, "text": SOBER["text"]}
    assert check(client, url="https://blog.example.org/a", **article)["verdict"] == "likely_false"
    for url in ("https://daily-record.org/a", "https://www.snopes.com/fact-check/moon"):
        assert check(client, url=url, **article)["verdict"] != "likely_false"
