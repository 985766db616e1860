import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from sqlalchemy import select

from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.labels import LabelEntry
from server.labelling.importing import import_labels
from server.labelling.sheets import read_sheet
from server.store import rulings
from server.store.stories import labelled_stories
from tests.examples import SOBER, post, write_corpus
from tests.server.reading.site import Site

TYPED = {
    "False": "fake",
    "FAKE": "fake",
    "true ": "real",
    " Real": "real",
    "Satire": "satire",
    "false.": "fake",
}


def verdicts(api, *urls):
    return [link["verdict"] for link in api("POST", "links/lookup", {"urls": list(urls)})["results"]]


@given(
    st.lists(st.sampled_from(sorted(TYPED)), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["", "URL{0}Label\n", "\ufeffLink{0}VERDICT\r\n", "This week{0}\n\nurl{0}rating\n"]),
)
def test_sheets_as_people_type_them(typed, separator, top):
    rows = "".join(f"https://news.test/{n}{separator}{word}\n" for n, word in enumerate(typed))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "labels.csv").write_text(top.format(separator) + rows, encoding="utf-8")
        sheet = read_sheet(Path(folder, "labels.csv"))
    assert [(row.url, row.label) for row in sheet.rows] == [
        (f"https://news.test/{n}", TYPED[w]) for n, w in enumerate(typed)
    ]


def test_a_workbook_turns_typed_words_into_booleans(tmp_path):
    book = Workbook()
    for row in (["Link", "Label"], ["https://news.test/a", False], ["https://news.test/b", True]):
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    assert [row.label for row in read_sheet(tmp_path / "labels.xlsx").rows] == ["fake", "real"]


def test_a_column_whose_sense_is_unknown_is_not_guessed(tmp_path):
    (tmp_path / "labels.csv").write_text("url,Fake?\nhttps://news.test/a,TRUE\n")
    with pytest.raises(InputError, match="no column of labels"):
        read_sheet(tmp_path / "labels.csv")


def test_an_import_reports_what_it_left_out_and_adds_nothing_twice(app, api, cli, tmp_path):
    rows = ["a,False", "b,true", "b/,fake", "c,1", "d,false?"]
    sheet = tmp_path / "week.csv"
    sheet.write_text("url,label\n" + "".join(f"https://news.test/{row}\n" for row in rows) + "no link,fake\n")
    printed = cli("import", "labels", sheet).stdout
    for expected in (
        "line 3 says real, line 4 says fake",
        'Line 5: "1" is not a label',
        "Line 6",
        "Line 7",
        "1 new",
    ):
        assert expected in printed
    assert verdicts(api, "news.test/a", "news.test/b") == ["likely_false", "not_checked"]
    assert "0 new labels" in cli("import", "labels", sheet).stdout
    with app.app_context():
        [entry] = db.session.scalars(select(LabelEntry))
        assert entry.set_by
        assert entry.set_at


def test_an_import_that_flips_many_labels_is_held_and_can_be_undone(api, cli, account, records):
    def state():
        checked = api("POST", "check", SOBER | {"url": "https://fake.test/0", "engagements": [post("2", 0)]})
        return checked, account("x:1"), account("x:2")

    before = state()
    sheet = "url,label\n" + "".join(
        f"https://fake.test/{n},{'true' if n < 4 else 'false'}\n" for n in range(10)
    )
    report = api("POST", "admin/imports?name=Flipped.csv", data=sheet)
    assert (report["held"], len(report["conflicts"]), state()) == (True, 4, before)
    cli("labels", "confirm", report["id"])
    assert account("x:1")["evidence"] | {"real_stories": 4, "fake_stories": 6} == account("x:1")["evidence"]
    cli("labels", "undo", report["id"])
    assert state() == before
    assert [record["state"] for record in api("GET", "admin/imports")["imports"]] == ["undone", "active"]


def test_feedback_changes_nothing_until_an_analyst_accepts_it(api, client, admin):
    for name in "ab":
        assert (
            client.post("/api/v1/feedback", json={"url": f"news.test/{name}", "label": "fake"}).status_code
            == 202
        )
    first, second = api("GET", "review")["feedback"]
    assert verdicts(api, "news.test/a", "news.test/b") == ["not_checked", "not_checked"]
    api("POST", f"review/{first['id']}/accept?label=satire")
    api("POST", f"review/{second['id']}/reject")
    assert verdicts(api, "news.test/a", "news.test/b") == ["satire", "not_checked"]
    assert api("GET", "review")["feedback"] == []
    assert "already rejected" in client.post(f"/api/v1/review/{second['id']}/accept", headers=admin).text


def test_the_queue_suggests_stored_stories_that_are_unsure(api, cli, records, tmp_path):
    articles = [
        {"id": 1, "url": "https://news.test/unsure"},
        SOBER | {"id": 2, "url": "https://news.test/clear"},
    ]
    cli("import", "corpus", write_corpus(tmp_path / "stored", articles, [post("9", 0, article_id=1)]))
    assert [result["url"] for result in api("GET", "review")["suggestions"]] == ["https://news.test/unsure"]
    api("POST", "labels", {"url": "https://news.test/unsure", "label": "real"})
    assert api("GET", "review")["suggestions"] == []


def test_a_labelled_link_is_read_on_request_and_keeps_its_label_when_it_moves(
    app, api, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
    with Site() as site:
        new = site.serve(
            "/2024/05/harbour", f"<article><h1>{SOBER['title']}</h1><p>{SOBER['text']}</p></article>"
        )
        old = site.serve("/story/harbour", status=301, location=new)
        (tmp_path / "week.csv").write_text(f"{old},false\n")
        assert "--fetch" in cli("import", "labels", tmp_path / "week.csv").stdout
        assert site.asked == []
        assert "Read 1 pages" in cli("import", "labels", tmp_path / "week.csv", "--fetch").stdout
        result = api("POST", "check", {"url": old})
    assert (result["url"], result["verdict"]) == (new, "likely_false")
    with app.app_context():
        assert "harbour wall" in labelled_stories()[0].text


def test_factlights_own_verdicts_are_never_labels(tmp_path):
    rows = "".join(f"https://news.test/{n},satire,0.9,{'true' * (n == 60)}\n" for n in range(61))
    (tmp_path / "out.csv").write_text(f"url,verdict,probability,label\n{rows}")
    assert [row.label for row in read_sheet(tmp_path / "out.csv").rows] == ["real"]
    (tmp_path / "out.csv").write_text(f"url,verdict,probability,Our call\n{rows}")
    with pytest.raises(InputError, match="no column of labels"):
        read_sheet(tmp_path / "out.csv")


def test_undoing_an_import_keeps_what_a_later_one_also_said(api):
    monday = api("POST", "admin/imports", data="news.test/a,false")
    api("POST", "admin/imports", data="news.test/a,false\nnews.test/b,true")
    api("POST", f"admin/imports/{monday['id']}/undo")
    assert verdicts(api, "news.test/a", "news.test/b") == ["likely_false", "no_warning"]


def test_two_imports_of_one_name_never_mix(app, api, tmp_path):
    def second_upload(_stage, _rows):
        with ThreadPoolExecutor() as pool:
            pool.submit(api, "POST", "admin/imports?name=labels.csv", data="news.test/b,true").result()

    (tmp_path / "labels.csv").write_text("news.test/a,false")
    with app.app_context(), pytest.raises(InputError, match="replaced this one"):
        import_labels(tmp_path / "labels.csv", "Ana", second_upload)
    assert verdicts(api, "news.test/a", "news.test/b") == ["not_checked", "no_warning"]


def test_a_page_that_is_no_article_gives_a_labelled_link_no_title(app, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
    with Site() as site:
        page = "<title>Latest news, sport and weather from the region</title><p>Nothing is here any more.</p>"
        (tmp_path / "week.csv").write_text(f"url,title,label\n{site.serve('/gone', page)},Moon sold,false\n")
        assert "Read 0 pages" in cli("import", "labels", tmp_path / "week.csv", "--fetch").stdout
    with app.app_context():
        assert [story.title for story in labelled_stories()] == ["Moon sold"]


def test_a_label_refreshes_its_article_once(api, monkeypatch):
    refreshed, refresh = [], rulings._refresh
    monkeypatch.setattr(rulings, "_refresh", lambda ids: (refreshed.append(ids), refresh(ids)))
    for label in ("real", "fake"):
        api("POST", "labels", {"url": "news.test/a", "label": label})
    assert (len(refreshed), verdicts(api, "news.test/a")) == (2, ["likely_false"])


def test_relabelling_keeps_the_history_and_the_fuller_text(app, api):
    api("POST", "labels", SOBER | {"url": "news.test/a", "label": "fake"})
    api("POST", "labels", {"url": "news.test/a", "text": "oops", "label": "real"})
    mistaken = api(
        "POST", "admin/imports", data=f"url,label,text\nnews.test/a,false,{'Another story. ' * 99}"
    )
    api("POST", f"admin/imports/{mistaken['id']}/undo")
    history = api("GET", "labels?url=news.test/a")["labels"]
    assert [(entry["label"], entry["set_by"]) for entry in history] == [
        ("fake", "the admin"),
        ("real", "the admin"),
        ("fake", "the admin"),
    ]
    with app.app_context():
        assert [(story.label, story.text) for story in labelled_stories()] == [("real", SOBER["text"])]
