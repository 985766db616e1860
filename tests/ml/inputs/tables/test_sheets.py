import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.inputs.parts import Context, read_parts
from ml.inputs.tables import KNOWN_HEADERS, InputError, read_table
from ml.inputs.tables.layout import MAX_COLUMNS
from ml.inputs.tables.links import links_in
from ml.schema.parts import Part
from tests.ml.inputs.tables.workbooks import ods, xls, xlsx

A, B = "https://paper.test/a", "https://paper.test/b"


def urls(path):
    return [row.error or row.article["url"] for row in read_parts(path)]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_each_format_gives_the_same_rows_and_says_what_was_read(tmp_path, write):
    sheets = {
        "About": [["Title", "Weekly list"], ["Owner", "Ann"]],
        "Links": [["Week 12"], [], ["ID", "Link", "Headline", "Sure"], [7, A, "Café\nopens", True]],
    }
    notes = []
    [row] = read_parts(write(tmp_path / f"a.{write.__name__}", sheets), Context(note=notes.append))
    assert row == Part({"id": "7", "url": A, "title": "Café\nopens"}, {"Sure": "True"}, None)
    assert notes == [
        f'Read the sheet "Links" of a.{write.__name__}: links from "Link", titles from "Headline". '
        'Other sheets were not read: "About".'
    ]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["url"], [(A, A)], [(B, A)]], [A, B]),
        (
            [["url"], [(f"{A}#/story/1", f"{A}#/story/1")], [("Read", f"{A}#/2")]],
            [f"{A}#/story/1", f"{A}#/2"],
        ),
        ([["url"], [("paper.test", A)], [("https://paper.test/…", B)]], [A, B]),
        ([["Outlet", "Headline"], [("Paper", "https://paper.test/"), ("Bridge opens", A)]], [A]),
        ([[("Bridge opens", A)], [("Road shut", B)]], [A, B]),
        ([["Link"], [(f"{A}\n{B}", A)]], [A, B]),
    ],
)
def test_the_link_is_the_one_that_a_person_sees(tmp_path, write, rows, expected):
    assert urls(write(tmp_path / f"a.{write.__name__}", {"Links": rows})) == expected


def test_a_second_sheet_without_a_header_is_not_dropped(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", {"One": [["url"], [A]], "Two": [[B]]})
    with pytest.raises(InputError, match='several sheets \\("One", "Two"\\)'):
        urls(path)
    assert read_table(path, KNOWN_HEADERS, sheet="Two").sample == [[B]]


@pytest.mark.parametrize(
    ("cell", "links"),
    [
        (f"{A} (archived)", [A]),
        (f"{A} - deleted since", [A]),
        (f"Story: {A}", [A]),
        (f"1. {A}\n2. {B}", [A, B]),
        (f"{A}_(film)", [f"{A}_(film)"]),
        (f"https://web.archive.org/web/2020/{A}", [f"https://web.archive.org/web/2020/{A}"]),
        (f"{A} story.html", []),
        (f"{A} debunked at {B}", []),
        (f"{A} (see {B})", []),
    ],
)
def test_links_among_words(cell, links):
    assert links_in(cell) == links


@given(
    st.lists(st.sampled_from([A, B, "www.paper.test/c?ids=1,2"]), min_size=1, unique=True),
    st.sampled_from(["\n", " ", ", ", ",", "; ", " | ", " and "]),
)
def test_any_list_of_links_in_a_cell(links, between):
    assert links_in(between.join(links)) == links


def test_only_a_page_may_declare_its_encoding(tmp_path):
    tag, title = "<meta charset='windows-1252'>", "Café owner’s plea"
    (tmp_path / "a.csv").write_bytes(f"title,raw\n{title},{tag}\n".encode())
    (tmp_path / "a.jsonl").write_bytes(json.dumps({"title": title, "raw": tag}, ensure_ascii=False).encode())
    (tmp_path / "a.html").write_bytes("<meta charset='koi8-r'>Мост".encode("koi8-r"))
    table, page, lines = (row.article for row in read_parts(tmp_path))
    assert (table["title"], lines["title"], page["html"][-4:]) == (title, title, "Мост")


def test_a_file_of_another_kind_gets_a_reason(tmp_path):
    for name in ("a.txt", "c.docx", ".hidden"):
        (tmp_path / name).write_text(A)
    link, other = read_parts(tmp_path)
    assert link.article == {"url": A} and other.error.startswith("c.docx is not a kind of file")


def test_a_line_of_commas_makes_no_endless_table(tmp_path):
    (tmp_path / "a.csv").write_text(f"url{',' * 80_000}x\n{A}{',' * 80_000}x\n")
    assert len(read_table(tmp_path / "a.csv", KNOWN_HEADERS).header) <= MAX_COLUMNS
    assert "line 2" in urls(tmp_path / "a.csv")[0]
