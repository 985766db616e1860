import pytest

from ml.support.errors import InputError
from server.labelling.sheets import Choices, read_sheet
from tests.ml.inputs.tables.workbooks import ods, xls, xlsx

A, B, OURS = "https://paper.test/a-story", "https://blog.test/b-story", "https://desk.test/2026/moon"
ARCHIVED = f"https://web.archive.org/web/2020/{A}"


@pytest.fixture(params=[xlsx, xls, ods])
def read(request, tmp_path):
    def read(rows, **choices):
        sheets = rows if isinstance(rows, dict) else {"Log": rows}
        return read_sheet(request.param(tmp_path / "log", sheets), Choices(**choices))

    return read


def labels(sheet):
    return [(row.url, row.label) for row in sheet.rows]


@pytest.mark.parametrize(
    "rows",
    [
        [["Outlet", "Headline", "Label"], [("Paper", "https://paper.test/"), ("Moon sold", A), "false"]],
        [["Desk log"], [], ["Date", "Link", "Our verdict"], ["May", A, "False"]],
        [["Link", "Status", "Final rating (Ann)"], [A, "done", "❌ False"]],
        [["Link", "Site rating", "Verdict"], [A, "accurate", False]],
        [["Source", "Rating", "Fact-check URL"], [A, "False", OURS]],
        [["Where", "Rating", "URL"], [A, "False", "https://www.snopes.com/fact-check/moon/"]],
        [["URL", "Archive", "Notes", "Label"], [A, ARCHIVED, B, "false"]],
        [["URL", "Story link", "Label"], [OURS, A, "false"]],
        [["Headline", "Link", "Label"], [("Moon sold", A), A, "false"]],
        [[("Moon sold", A), "false"]],
        [["Link", "Verdict"], [A, ("False", OURS)]],
        [["Link", "Decision"], [f"[Moon sold]({A})", "Not true"]],
        {"About": [["Title", "Weekly"], ["Source", B]], "Links": [["url", "label"], [A, "false"]]},
        {"Key": [["Label", "Meaning"], ["False", "Made up"]], "Links": [["url", "label"], [A, "false"]]},
    ],
    ids=range(14),
)
def test_the_label_goes_to_the_story(read, rows):
    assert labels(read(rows)) == [(A, "fake")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Source link", "Rating", "URL"], [A, "False", OURS]], 'columns \\("URL", "Source link"\\)'),
        (
            [["Source", "Rating", "URL"], ["SMS", "False", OURS], [f"Post: {A}", "False", B]],
            "several columns",
        ),
        ([["Claim", "Rating", "URL"], [("Moon sold", A), "False", OURS]], "several columns"),
        ([["Archived", "Rating", "URL"], [ARCHIVED, "False", OURS]], "several columns"),
        ([["Claim", "Rating", "Our fact-check"], ["Moon sold", "False", OURS]], "seem to be fact-checks"),
        ([["Link", "Ann's verdict", "Bo's verdict"], [A, "False", "True"]], "differ in two columns"),
        (
            [["Claim", "Rating", "URL"], ["Moon sold", "False", OURS], ["Sun let", "False", f"{OURS}-2"]],
            "seem to be fact-checks",
        ),
        ([["Link", "Checked"], [A, True]], "no column of labels"),
        ({"One": [["url", "label"], [A, "false"]], "Two": [[B, "false"]]}, 'sheets \\("One", "Two"\\)'),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_named_and_never_guessed(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(rows)


def test_the_user_may_choose_and_is_told_what_was_read(read):
    sheets = {"One": [[B, "false"]], "Two": [["Claim", "Call", "URL"], [("Moon sold", A), "hoax", OURS]]}
    sheet = read(sheets, sheet="Two", link_column="claim", label_column="Call")
    assert labels(sheet) == [(A, "fake")]
    assert sheet.source == (
        'Read the sheet "Two" of log: links from "the links behind Claim", labels from "Call". '
        'Other sheets were not read: "One".'
    )


def test_each_link_of_a_cell_is_labelled_or_refused(read):
    cells = [f"{A}\n{B}", f"{A}/2 (archived)", f"{A}/3 see {B}", "https://paper.test/", f"{A}/lo…", "N/A"]
    sheet = read([["Link", "Verdict"], *([cell, "false"] for cell in cells)])
    assert [row.url for row in sheet.rows] == [A, B, f"{A}/2"]
    causes = ("is not a link", "home page", "cut short", "is missing")
    assert [(r.line, c in r.cause) for r, c in zip(sheet.unreadable, causes, strict=True)] == [
        (line, True) for line in (4, 5, 6, 7)
    ]


def test_a_hyperlink_copied_under_another_headline_is_refused(read):
    sheet = read([["Headline", "Label"], [("Moon sold", A), "false"], [("Sun let", A), "false"]])
    assert labels(sheet) == [(A, "fake")]
    assert [row.line for row in sheet.unreadable if "hyperlink" in row.cause] == [3]
