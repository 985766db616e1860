from ml.schema.inputs import EngagementInput
from server.database.connection import db
from server.evidence.factchecks import false_urls
from server.store.articles import articles_for_links, save_engagements
from tests.ml.claims.samples import BRIDGE, MOON, PAGE, feed, review, row
from tests.server.evidence.ratings.publisher import look_up


def test_a_false_rating_decides_the_page_that_it_names(client, load):
    assert look_up(client, PAGE)["fact_checks"] == []
    load(row())
    result = client.post(
        "/api/v1/check", json={"url": f"{PAGE}/?utm_source=x", "title": MOON, "text": "Brief."}
    ).json
    assert result["verdict"] == "likely_false"
    assert result["fact_checks"] == [
        {
            "id": "moon",
            "claim": MOON,
            "rating": "False",
            "ruling": "false",
            "publisher": "Checkers",
            "url": "https://checkers.org/moon",
            "date": "2024-03-01",
            "language": "en",
            "explanation": None,
            "match": "decides",
            "match_name": "This page was checked",
        }
    ]


def test_where_a_check_only_says_that_a_claim_on_the_page_was_checked(app, cli, client, load):
    cli("rate", "daily-record.org", "high")
    quoting = [
        "https://hoaxes.org/",
        "https://x.com/someone",
        "https://checkers.org/a",
        "https://daily-record.org/a",
    ]
    disputed, vague, true, post = (
        "https://a.org/1",
        "https://a.org/2",
        "https://a.org/3",
        "https://x.com/a/status/1",
    )
    load(
        row(pages=[*quoting, disputed, post]),
        row(id="2", rating="Half true", pages=[disputed], url="https://x.com/checkers/status/2"),
        row(id="3", rating="Unproven", pages=[vague, post]),
        row(id="4", rating="True", pages=[true]),
    )
    undecided = [*quoting, disputed, vague, true]
    for url in undecided:
        result = look_up(client, url)
        assert result["verdict"] == "not_checked"
        assert {check["match"] for check in result["fact_checks"]} == {"claim_on_page"}
    with app.app_context():
        assert false_urls([*undecided, post, "no link"]) == {post}


def test_only_recognised_or_added_publishers_decide_from_the_published_feed(
    app, cli, client, publisher, monkeypatch
):
    other = "https://hoaxes.org/other"
    impostor = review() | {"author": {"name": "Snopes"}}
    shield = review(BRIDGE, other, "https://hoaxes.org/our-review") | {"reviewRating": {"name": "True"}}
    publisher.files["claimreview"] = feed(
        impostor, shield, review(BRIDGE, other, "https://snopes.com/bridge")
    )
    cli("import", "factchecks")
    with app.app_context():
        assert false_urls([PAGE, other]) == {other}
    [shown] = client.post("/api/v1/check", json={"text": MOON}).json["fact_checks"]
    assert (shown["match"], shown["publisher"]) == ("related", "checkers.org")
    assert client.post("/api/v1/check", json={"text": BRIDGE}).json["verdict"] == "likely_false"

    monkeypatch.setenv("FACTLIGHT_FACTCHECK_PUBLISHERS", "example.org https://www.checkers.org/")
    assert look_up(client, PAGE)["verdict"] == "likely_false"


def test_the_feed_neither_rewrites_nor_withdraws_a_check_that_the_operator_added(
    cli, client, load, publisher
):
    load(text=feed(review()))
    for reviews in ([review() | {"reviewRating": {"name": "True"}}], [review(BRIDGE, "https://a.org/1")]):
        publisher.files["claimreview"] = feed(*reviews)
        assert cli("import", "factchecks").exit_code == 0
        assert look_up(client, PAGE)["verdict"] == "likely_false"


def test_tallies_follow_a_check_and_its_correction(app, client, load):
    with app.app_context():
        save_engagements([(id, EngagementInput(account_id="7", id="1")) for id in articles_for_links([PAGE])])
        db.session.commit()

    def false_stories():
        reply = client.post("/api/v1/accounts/lookup", json={"accounts": ["x:7"]})
        return reply.json["results"][0]["evidence"]["fake_stories"]

    load(row())
    assert false_stories() == 1
    load(row(rating="True"))
    assert false_stories() == 0


def test_a_sheet_of_labels_is_compared_with_the_checks(api, load):
    load(row())
    report = api("POST", "admin/imports", data=f"{PAGE},true")
    assert "says real, but it was labelled fake" in report["conflicts"][0]
