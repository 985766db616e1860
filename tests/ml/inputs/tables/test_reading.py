import csv
import io
import re
import tracemalloc

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import Workbook

from ml.inputs.parts import Context, read_parts
from ml.inputs.tables import (
    KNOWN_HEADERS,
    Columns,
    InputError,
    guess_columns,
    read_table,
)
from ml.schema.parts import Part

A, B = "https://example.com/a", "https://example.com/0,7340,L-1,00.html"
ROWS = [["1", A, "Café opens, “at last”", "x"], ["2", B, 'He said "no";\ntwice', ""]]
EXPECTED = [{"id": row[0], "url": row[1], "title": row[2]} for row in ROWS]
HEADER = ["ID", "Link", "Headline", "Note"]


@pytest.fixture
def save(tmp_path):
    def write(content, name="input.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


def delimited(rows, delimiter=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def workbook(*sheets, edit=lambda sheet: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    edit(sheet)
    book.save(content := io.BytesIO())
    return content.getvalue()


def articles(rows):
    rows = list(rows)
    assert [row.error for row in rows] == [None] * len(rows)
    return [row.article for row in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("delimiter", "name"), [(",", "a.csv"), (";", "a.CSV"), ("\t", "a.tsv"), ("\t", "a.txt")]
)
def test_a_table_however_it_was_saved(save, encoding, delimiter, name):
    rows = [["Links to check, May", "", "", ""], [], HEADER, ROWS[0], [""] * 4, HEADER, ROWS[1]]
    found = list(read_parts(save(delimited(rows, delimiter), name, encoding)))
    assert articles(found) == EXPECTED
    assert [row.extra for row in found] == [{"Note": "x"}, {"Note": ""}]


cells = st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Cf"], include_characters='\n\t",;'))


@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_come_back(tmp_path, pairs, delimiter, encoding):
    # Such lines may have the shape of rows between two stray quotation marks.
    assume(not any(re.search(f"\n.*{delimiter}.*{delimiter}", delimiter.join(pair)) for pair in pairs))
    rows = [[str(n), title, text] for n, (title, text) in enumerate(pairs)]
    (path := tmp_path / "a.csv").write_bytes(
        delimited([["id", "title", "text"], *rows], delimiter).encode(encoding)
    )
    assert [cells for _, cells in read_table(path, KNOWN_HEADERS).rows] == [
        [c.strip() for c in r] for r in rows
    ]


@given(
    st.binary(max_size=200) | st.text('url,;\t"\r\n{}[]:a./é', max_size=80).map(str.encode),
    st.sampled_from([".csv", ".txt", ".jsonl", ".json", ".html", ".xlsx"]),
)
def test_any_bytes_give_rows_or_a_message_that_names_the_file(tmp_path, content, suffix):
    (path := tmp_path / f"odd{suffix}").write_bytes(content)
    try:
        assert all(isinstance(row.article, dict) for row in read_parts(path))
    except InputError as error:
        assert path.name in str(error)


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("links", [[A, B, "example.org/c"], [B, B], [A]])
@pytest.mark.parametrize("top", ["", "URL\n", "From the Monday meeting\n\nlinks\n"])
def test_a_bare_list_of_links(save, name, links, top):
    assert articles(read_parts(save(top + "\n".join(links), name))) == [{"url": link} for link in links]


C, D = "https://example.org/c", "https://example.org/d"


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("content", "links"),
    [
        (f"{A},Bridge opens\n{C}\n{D},Road,shut\n", [A, C, D]),
        (f"{A},fake\n{C}\n{B}\n{D}\n", [A, C, B, D]),
        (f"{A};Bridge opens\n{C};Road;x\n{D};Rail\n", [A, C, D]),
        (f"Bridge opens,{A}\nRoad,{C},x\nRail,{D}\n", [A, C, D]),
        (
            f"{A},4711\n{C}?tags=a,b\n{D},_Texas\n{A}\n{C}\n",
            [f"{A},4711", f"{C}?tags=a,b", f"{D},_Texas", A, C],
        ),
        (f"Links,,\nWhen,Where,Note\nMay,{A},x\nJune,{C},y\n", [A, C]),
        (f"Title:,Weekly list\nDate,Link\nMay,{A}\nJune,{C}\n", [A, C]),
    ],
)
def test_uneven_rows_and_titles_that_look_like_headers(save, name, content, links):
    assert articles(read_parts(save(content, name))) == [{"url": link} for link in links]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"htp:/typo\n{A}\n{C}\n", [{"url": "htp:/typo"}, {"url": A}, {"url": C}]),
        (f"Who,Where\nAnn,lost\nBo,{A}\nCy,{C}\n", [{"url": "lost"}, {"url": A}, {"url": C}]),
        (f"url\n{A}\n{C},Texas\n", [{"url": A}, {"url": f"{C},Texas"}]),
        (f"1,lost\n2,{A}\n3,{C}\n", [{"url": "lost"}, {"url": A}, {"url": C}]),
        ("title,kind,form\nOne,article,text\nTwo,article,text\n", [{"title": "One"}, {"title": "Two"}]),
        (f"Article,Link\nBridge opens,{A}\n", [{"url": A, "title": "Bridge opens"}]),
        (f"Article,Link\n{'word ' * 30}end,{A}\n", [{"url": A, "text": f"{'word ' * 30}end"}]),
        (f"url,text\n{A},NA\n", [{"url": A}]),
        (f"text,image,source\nWords,{C}.jpg,{A}\n", [{"url": A, "text": "Words"}]),
    ],
)
def test_no_row_or_column_is_taken_for_what_it_is_not(save, content, expected):
    assert articles(read_parts(save(content))) == expected


def test_an_accent_far_into_a_windows_file(save):
    path = save("url,title\n" + f"{A},plain\n" * 5000 + f"{A},it’s a café\n", encoding="cp1252")
    assert articles(read_parts(path))[-1]["title"] == "it’s a café"


@pytest.mark.parametrize("title", ["£5", "Zoë", "naïve – “yes”", "½ ± €"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_lone_sign_or_accent_is_read_as_written(save, title, encoding):
    path = save(f"url,title\r\n{A},{title}\r\n", encoding=encoding)
    assert articles(read_parts(path)) == [{"url": A, "title": title}]


def test_mixed_encodings_are_named_and_never_read_with_holes(save):
    path = save(f"url,title\n{A},café\n".encode("utf-8-sig") + f"{C},it’s\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"input\.csv .* encoding is mixed"):
        list(read_parts(path))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "content",
    [
        f'url,title\n{A},"Open\n{C},Between\n{D},A 12 inch"\n{A},Last\n',
        f'title,url\n"Open,{A}\nBetween,{C}\nShut",{D}\nLast,{A}\n',
        f'title,url,note\n"Open,{A},x\n\nBetween,{C},\nShut,{D},y"\nLast,{A},z\n',
        f'url, title\n{A}, "Open\n{C}, Between\n{D}, Shut"\n{A}, Last\n',
        'id,text\n1,"Open\n2,Between\n3,Shut"\n4,Last\n',
        'title,text\nOne,"Open\nTwo,Shut"\nThree,"Quoted"\nFour,Last\n',
    ],
    ids=range(6),
)
def test_stray_quotation_marks_in_two_rows_lose_none_between_them(save, content, delimiter):
    content = content.replace(",", delimiter)
    found, clean = (list(read_parts(save(text))) for text in (content, content.replace('"', "")))
    assert len(found) == len(clean) == 4
    for row, expected in zip(found, clean, strict=True):
        assert row == expected or '"' in str((row.article, row.extra)) or "a quotation mark" in row.error


@pytest.mark.parametrize(
    "text",
    [
        "First, a line\nThen, another",
        "Look\nhttps://t.example/x",
        "It rose\nby 1,000 votes",
        "Dear Sir,\nno,yes",
    ],
)
def test_a_cell_of_several_lines_stays_one_cell(save, text):
    for rows in ([["url", "text"], [A, text]], [["text", "url"], [text, A]]):
        assert articles(read_parts(save(delimited(rows)))) == [{"url": A, "text": text}]


def test_a_broken_row_names_its_line_and_spoils_no_other(save):
    rows = list(read_parts(save(f'url,title\n{A},"open\n{A},one, two\n{A},"fine"\n')))
    assert "line 2: a quotation mark" in rows[0].error
    assert "line 3: 3 cells for 2 columns" in rows[1].error
    assert articles(rows[2:]) == [{"url": A, "title": "fine"}]


def test_columns_by_content_or_by_choice(save):
    path = save(f"site,where,words\nexample.com,{A},Some words\n")
    assert guess_columns(read_table(path, KNOWN_HEADERS)) == Columns(url="where")
    assert articles(read_parts(path, Context(Columns(text="words")))) == [{"text": "Some words"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"original,archive\n{A},{A}\n", 'several columns \\("original", "archive"\\)'),
        ("a.csv", "name,age\nAnn,3\n", 'no column of links or texts; its columns are "name", "age"'),
        ("a.csv", "\n\n", "is empty"),
        ("a.csv", "url,title\n", "a header and no rows"),
        ("a.xls", b"\xd0\xcf\x11\xe0rest", "damaged"),
        ("a.xlsx", b"PK\x03\x04cut", "damaged"),
        ("a.xlsx", workbook([["url"], [A]], [["url"], [B]]), "several sheets"),
        ("a.doc", "words", "not a kind of file"),
        ("a.txt", "word " * 300_000, "longer than 1,000,000"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_why(save, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_parts(save(content, name)))


def test_a_workbook_with_a_cover_sheet_and_numeric_ids(save):
    rows = [["Links to check"], [], [None, *HEADER], *([None, float(row[0]), *row[1:]] for row in ROWS)]
    assert articles(read_parts(save(workbook([["Read me first"]], rows), "a.xlsx"))) == EXPECTED


@pytest.mark.parametrize(("header", "shown"), [("Link", {}), ("Headline", {"title": "Bridge opens"})])
def test_links_hidden_behind_workbook_cells(save, header, shown):
    def link(sheet):
        sheet["A2"].hyperlink = A

    content = workbook([[header, "id"], ["Bridge opens", 1], [f'=HYPERLINK("{B}","more")', 2]], edit=link)
    first, second = articles(read_parts(save(content, "a.xlsx")))
    assert (first, second["url"]) == ({"id": "1", "url": A, **shown}, B)


def test_json_lines_go_on_past_a_bad_one(save):
    content = f'{{"id": 1, "text": "a", "label": "fake"}}\n{{cut\n\n[1]\n{"[" * 5000}\n{{"Link": "{A}"}}'
    first, *bad, last = read_parts(save(content, "a.jsonl"))
    assert first == Part({"id": 1, "text": "a"}, {"label": "fake"}, None)
    assert [row.error.split(" is ")[0] for row in bad] == [f"a.jsonl, line {n}" for n in (2, 4, 5)]
    assert last.article == {"url": A}


def test_a_folder_of_saved_pages(save, tmp_path):
    for name in ("in/a.html", "in/a_files/frame.html", "in/.hidden.txt", "in/~$open.xlsx"):
        save("<p>Hello</p>", name)
    save("", "in/b.csv")
    save("Bridge opens\n\nIt opened today.", "in/c.txt")
    assert [(row.article, row.error) for row in read_parts(tmp_path / "in")] == [
        ({"id": "a.html", "html": "<p>Hello</p>"}, None),
        ({"id": "b.csv"}, "b.csv is empty."),
        ({"id": "c.txt", "title": "Bridge opens", "text": "It opened today."}, None),
    ]


PROSE = "The bridge, which opened today, cost a lot.\nIt was late, too, by a year.\n" * 2 + "Nobody minded."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n", []),
        (f"{A} {B}", [{"url": A}, {"url": B}]),
        (f"{A}, {B}", [{"url": A}, {"url": B}]),
        (f"# mine\n1. {A}\n- <{B}>\n", [{"url": A}, {"url": B}]),
        (f"Headline\tLink\nBridge\t{A}\n", [{"url": A, "title": "Bridge"}]),
        (f"Bridge\t{A}\nRoad\t{B}\n", [{"url": A}, {"url": B}]),
        (
            f"Bridge opens - {A}\n[Road shut]({C})\n{D} is the rail one\n",
            [{"url": A}, {"url": C}, {"url": D}],
        ),
        (f"\u200b“{A}”\u200e", [{"url": A}]),
        (f'["{A}", "{C}"]', [{"url": A}, {"url": C}]),
        (
            f"Bridge opens\nBy Ann\n{'Word ' * 30}end",
            [{"title": "Bridge opens", "text": f"By Ann\n{'Word ' * 30}end"}],
        ),
        ("It was the\nMayor who came.", [{"text": "It was the\nMayor who came."}]),
        (PROSE, [{"text": PROSE}]),
        (f"{C}\nBridge opens\n\n{PROSE}", [{"url": C, "title": "Bridge opens", "text": PROSE}]),
        ("<html><p>Hi", [{"html": "<html><p>Hi"}]),
    ],
)
def test_pasted_text(text, expected):
    assert articles(list(read_parts(text))) == expected


def test_memory_stays_flat(save):
    path = save("url,text\n" + f"{A},{'word ' * 1000}\n" * 4000)
    tracemalloc.start()
    count = sum(1 for _ in read_parts(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4000
    assert peak < path.stat().st_size / 3
