import pytest

from tests.examples import SOBER, write_corpus
from tests.ml.claims.samples import lines, row

ORIGINAL = "https://hoaxes.org/2024/05/02/harbour"
SENTENCES = SOBER["text"].split(". ")
TRIMMED = f"You will want to read this. {'. '.join(SENTENCES[3:])} More to follow."
POST = "The tap water in Springfield has been poisoned, tell everyone before six tonight"


@pytest.fixture
def label(client, admin):
    def label(label="fake", **story):
        reply = client.post("/api/v1/labels", json={"label": label, **story}, headers=admin)
        assert reply.status_code == 201
        return reply.json["id"]

    return label


@pytest.fixture
def check(client):
    def check(text=TRIMMED, **rest):
        return client.post("/api/v1/check", json={"text": text, **rest}).json

    return check


def test_a_label_reaches_a_copy_until_it_is_withdrawn(client, admin, label, check):
    entry = label(url=ORIGINAL, **SOBER)
    retitled = check(url="https://mirror.example.org/a", title="Harbour shock")
    assert retitled["verdict"] == "unclear" and "another headline" in retitled["signals"][0]["sentence"]
    result = check(url="https://mirror.example.org/a", title=SOBER["title"])
    assert result["verdict"] == "likely_false"
    assert result["signals"][0]["name"] == "label" and ORIGINAL in result["signals"][0]["sentence"]
    assert client.delete(f"/api/v1/labels/{entry}", headers=admin).status_code < 300
    assert ORIGINAL not in str(check(url="https://mirror.example.org/a"))


def test_a_false_label_passes_neither_to_a_well_rated_site_nor_to_an_earlier_page(cli, label, check):
    label(url=ORIGINAL, **SOBER)
    cli("rate", "daily-record.org", "high")
    for url in ("https://daily-record.org/a", "https://wire.example.org/2024/05/01/harbour"):
        assert check(url=url, **SOBER)["verdict"] == "no_warning"
    assert check(url="https://wire.example.org/2024/05/03/harbour", **SOBER)["verdict"] == "likely_false"


def test_the_honest_original_of_a_doctored_copy_is_not_flagged(label, check):
    doctored = SOBER["text"].replace("from reserves", "from pensioners' savings")
    label(url=ORIGINAL, title=SOBER["title"], text=doctored)
    result = check(url="https://gazette.example.org/a", **SOBER)
    assert result["verdict"] == "unclear" and "pensioners' savings" in result["signals"][0]["sentence"]
    assert check(doctored.replace(" ", "&nbsp;"))["verdict"] == "likely_false"


def test_real_clears_only_the_same_words(label, check):
    label("real", url=ORIGINAL, **SOBER)
    assert check(**SOBER)["ground"] == "ruling"
    altered = {"text": SOBER["text"].replace("4.2", "420")}
    for change in (altered, {"title": "Council steals harbour money"}):
        assert check(**SOBER | change)["ground"] != "ruling"

    label(url="https://hoaxes.org/altered", **SOBER | altered)
    assert (check(**SOBER)["verdict"], check(**SOBER | altered)["verdict"]) == ("no_warning", "likely_false")


def test_a_labelled_post_reaches_the_same_post_but_not_its_denial(label, check):
    label(text=POST)
    assert check(f"Is this true?\n\n{POST}!!")["verdict"] == "likely_false"
    for text in (f"{POST}. This is a hoax.", POST.replace("has been", "has not been")):
        assert check(text)["verdict"] != "likely_false"


def test_a_deciding_fact_check_reaches_a_copy(cli, check, tmp_path):
    cli(
        "import",
        "corpus",
        write_corpus(tmp_path / "c", [{"id": "1", "url": ORIGINAL, "label": "fake", **SOBER}]),
    )
    assert check()["verdict"] != "likely_false"
    (tmp_path / "checks.jsonl").write_text(lines(row(pages=[ORIGINAL])))
    cli("import", "factchecks", tmp_path / "checks.jsonl")
    result = check()
    assert result["headline"] == "Copy of a story that Checkers rated false in March 2024"
    assert (result["signals"][0]["name"], result["fact_checks"][0]["id"]) == ("fact_check", "moon")
