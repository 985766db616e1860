from tests.examples import post, write_corpus


def test_a_dispute_shows_the_handle_and_stories_and_they_stay_once_withdrawn(api, client, admin, records):
    api("POST", "feedback", {"account": "x:1"})
    review = client.get("/admin/review", headers=admin).text
    assert "Dispute: Rumours" in review
    assert "https://fake.test/9" in review
    api("POST", "review/1/accept")
    listed = client.get("/admin/accounts", headers=admin).text
    for expected in ("Badge withdrawn", "Shared 10 false stories of 10", "https://fake.test/9"):
        assert expected in listed


def test_a_report_shows_the_present_label(api):
    api("POST", "labels", {"url": "news.test/a", "label": "real"})
    api("POST", "feedback", {"url": "https://www.news.test/a", "label": "fake"})
    [arrival] = api("GET", "cases/1")["arrivals"]
    assert (arrival["label"], arrival["suggested_label"]) == ("real", "fake")


def test_search_finds_a_bare_id_and_says_when_there_are_more(cli, client, admin, tmp_path):
    accounts = [{"id": 900 + n, "handle": f"reader{'x' * n}"} for n in range(30)]
    posts = [post(account["id"], 0, article_id=1) for account in accounts]
    cli("import", "corpus", write_corpus(tmp_path / "c", [{"id": 1, "title": "A"}], posts, accounts))
    by_id, by_part = (client.get(f"/admin/accounts?q={q}", headers=admin).text for q in ("901", "reader"))
    assert (">readerx<" in by_id, "Only the first" in by_id) == (True, False)
    assert "Only the first 25" in by_part


def test_a_limit_is_named_in_plain_words(client, admin):
    override = {"site": "news.test", "grade": "low", "note": "x" * 501}
    reply = client.put("/api/v1/admin/sources/overrides", json=override, headers=admin)
    assert reply.json["error"]["message"] == "note: It may have at most 500 characters, and it has 501"
