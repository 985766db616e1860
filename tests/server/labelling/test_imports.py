import csv
import io

import pytest
from flask import Flask
from sqlalchemy import select, text, update

from server.database.connection import connect, db
from server.database.schema import migrate
from server.database.tables.articles import Article
from server.settings import Settings
from server.store import imports
from server.store.stories import labelled_stories
from tests.examples import SOBER
from tests.server.reading.site import Site

A, B = "https://news.test/a", "https://news.test/b"
FIRST, SECOND = "The first story. " * 10 + "End", "The second story. " * 10 + "End"


@pytest.fixture
def upload(api):
    def upload(*rows, name="labels.csv", header="url,label,title,text"):
        return api("POST", "admin/imports", query_string={"name": name}, data="\n".join([header, *rows]))

    return upload


@pytest.fixture
def words(app):
    def stored():
        with app.app_context():
            rows = db.session.execute(select(Article.url, Article.title, Article.text))
            return {url: (title, text) for url, title, text in rows if title or text}

    return stored


@pytest.fixture
def verdict(api):
    return lambda url: api("POST", "links/lookup", {"urls": [url]})["results"][0]["verdict"]


@pytest.mark.parametrize("undo_first", [True, False])
def test_a_sheet_whose_texts_were_sorted_apart_can_be_put_right(api, upload, words, undo_first):
    wrong = upload(f"{A},false,Two,{SECOND}", f"{B},true,One,{FIRST}")
    if undo_first:
        api("POST", f"admin/imports/{wrong['id']}/undo")
        assert words() == {}
    upload(f"{A},false,One,{FIRST}", f"{B},true,Two,{SECOND}")
    assert words() == {A: ("One", FIRST), B: ("Two", SECOND)}


def test_a_held_sheets_words_come_and_go_with_its_labels(api, upload, words):
    upload(*(f"{A}{n},false" for n in range(3)))
    held = upload(*(f"{A}{n},true,Held,{FIRST}" for n in range(3)), f",false,,{SECOND}", name="other.csv")
    assert (held["held"], words(), api("GET", "labels?q=other")["labels"]) == (True, {}, [])
    api("POST", f"admin/imports/{held['id']}/confirm")
    assert (words()[f"{A}0"], words()[None]) == (("Held", FIRST), (None, SECOND))
    api("POST", f"admin/imports/{held['id']}/undo")
    assert words() == {}


def test_an_articles_own_words_outlast_an_import(app, api, upload, words):
    api("POST", "labels", {"url": A, "label": "real"})
    with app.app_context():
        db.session.execute(update(Article).values(title="Its own"))
        db.session.commit()
    api("POST", f"admin/imports/{upload(f'{A},false,Its own,{FIRST}')['id']}/undo")
    assert words() == {A: ("Its own", None)}


def test_a_note_does_not_stop_the_fetch_and_the_page_goes_with_the_import(
    app, cli, words, tmp_path, monkeypatch
):
    monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
    with Site() as site:
        url = site.serve(
            "/2024/harbour", f"<article><h1>{SOBER['title']}</h1><p>{SOBER['text']}</p></article>"
        )
        (tmp_path / "a.csv").write_text(f"url,label,text\n{url},false,see the note\n")
        assert "Read 1 pages" in cli("import", "labels", tmp_path / "a.csv", "--fetch").stdout
    with app.app_context():
        assert "harbour wall" in labelled_stories()[0].text
    cli("labels", "undo", 1)
    assert words() == {}


@pytest.mark.parametrize("name", ["labels.csv", "next week.csv"])
def test_a_running_sheet_leaves_later_corrections_alone(api, upload, verdict, name):
    upload(f"{A},false", f"{B},false")
    api("POST", "labels", {"url": A, "label": "real"})
    api("DELETE", f"labels/{api('GET', f'labels?q={B}')['labels'][0]['id']}")
    report = upload(f"{A},false", f"{B},false", f"{B}2,false", name=name)
    assert [*map(verdict, (A, B, f"{B}2"))] == ["no_warning", "not_checked", "likely_false"]
    assert "the admin has since labelled it real" in report["conflicts"][0]
    assert "withdrawn" in report["conflicts"][1]

    upload(f"{A},satire", name=name)
    assert verdict(A) == "satire"
    assert [label["state"] for label in api("GET", "labels")["labels"]] == ["superseded"]


def test_a_sheet_may_change_its_mind_and_a_withdrawal_takes_its_repeats(api, upload, verdict):
    for number, label in enumerate(("false", "true", "false", "false")):
        upload(f"{A},{label}", f"{B}{number},true")
    assert verdict(A) == "likely_false"
    api("DELETE", f"labels/{api('GET', f'labels?url={A}')['labels'][0]['id']}")
    assert verdict(A) == "no_warning"


def test_an_action_whose_state_has_changed_does_nothing(api, client, admin, upload, verdict):
    path = f"admin/imports/{upload(f'{A},false')['id']}"
    api("POST", f"{path}/undo?expect=active")
    late = client.post(f"/api/v1/{path}/confirm?expect=held", headers=admin)
    api("POST", "labels?expect=none", {"url": A, "label": "satire"})
    second = client.post("/api/v1/labels?expect=none", json={"url": A, "label": "real"}, headers=admin)
    assert (late.status_code, second.status_code, verdict(A)) == (409, 409, "satire")


def test_every_row_is_on_record_under_the_files_own_name(api, cli, upload):
    upload(f"{A},true")
    refused = [f"=1+{n},maybe" for n in range(40)]
    report = upload(f"{A},false", f"{B},true", f"{B},true", *refused, name="Проверка: май.csv")
    record = api("GET", f"admin/imports/{report['id']}")
    assert record["name"] == "Проверка_ май.csv"
    assert [row["outcome"] for row in record["rows"]] == ["contradicts", "taken", "known", *["refused"] * 40]
    rows = list(csv.reader(io.StringIO(cli("labels", "rows", report["id"]).stdout)))
    assert (len(rows), rows[-1][:3]) == (44, ["44", "Refused", "'=1+39"])


def test_a_report_on_pasted_text_is_stored_once_and_labels_that_text(api, client, words):
    report = {"text": FIRST, "label": "fake"}
    sent = [client.post("/api/v1/feedback", json=report | {"text": text}) for text in (FIRST, f"{FIRST}\n")]
    [waiting] = api("GET", "review")["feedback"]
    assert [reply.json["id"] for reply in sent] == [waiting["id"]] * 2
    assert (waiting["text"], words()) == (FIRST, {})
    api("POST", f"review/{waiting['id']}/accept")
    [label] = api("GET", "labels?q=first story")["labels"]
    assert (label["label"], words()) == ("fake", {None: (None, FIRST)})
    api("DELETE", f"labels/{label['id']}")
    assert words() == {}


def test_the_first_releases_imports_can_be_undone_without_a_trace():
    old, settings = Flask("old"), Settings.load()
    settings.home.mkdir()
    connect(old, settings)
    with old.app_context():
        migrate("0005")
        for number, state in ((1, "active"), (2, "undone")):
            for statement in (
                f"articles (id, key, story, title) VALUES ({number}, {number}, {number}, '{state}')",
                f"label_imports VALUES ({number}, 'a.csv', '{state}', '', 'Ann', 0)",
                f"labels VALUES ({number}, {number}, 'fake', {number}, 'Ann', 0, NULL)",
            ):
                db.session.execute(text(f"INSERT INTO {statement}"))
        db.session.commit()
        db.session.close()
        migrate()
        titles = select(Article.title).order_by(Article.id)
        assert db.session.scalars(titles).all() == ["active", None]
        imports.undo(1)
        imports.confirm(2)
        assert db.session.scalars(titles).all() == [None, "undone"]
        db.session.close()
        db.engine.dispose()


def test_the_summary_counts_refused_rows_as_their_list_does(upload, api):
    report = upload(f"{A},false", f"{B},true", f"{B},false", f"{B}/,satire", "https://news.test/c,maybe")
    rows = api("GET", f"admin/imports/{report['id']}")["rows"]
    assert sum(row["outcome"] == "refused" for row in rows) == 4
    assert "4 refused (3 of them labelled two ways)" in report["summary"]
