import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from ml.inputs.parts import read_parts
from ml.inputs.tables import RESULT_COLUMNS, InputError, result_row, write_table
from ml.schema.results import Result, Signal, Source

FORMULAS = ["=1+1", "+1", "-1+A1", "@SUM(A1)", "\t=1", " =1", "#N/A"]


@given(st.text("=+-@\t\r\n a\"',", max_size=6))
def test_no_csv_cell_starts_like_a_formula(text):
    write_table(stream := io.StringIO(newline=""), [text, "n"], [[text, -0.5]], "csv")
    header, row = csv.reader(io.StringIO(stream.getvalue(), newline=""))
    assert header[0] == row[0] in (text, f"'{text}")
    assert not row[0].lstrip().startswith(tuple("=+-@"))
    assert row[1] == "-0.5"


def test_workbook_cells_stay_text(tmp_path):
    write_table(
        path := tmp_path / "a.xlsx", ["=h"], [[v] for v in [*FORMULAS, "a\x01b", 10**18, 0.5]], "xlsx"
    )
    cells = [cell for (cell,) in load_workbook(path).active]
    assert [cell.value for cell in cells] == ["=h", *FORMULAS, "ab", str(10**18), 0.5]
    assert {cell.data_type for cell in cells[:-1]} == {"s"}


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_exported_results_can_be_checked_again(tmp_path, format):
    signal = Signal(name="content", contribution=1, sentence="Odd.")
    result = Result(
        id="7", url="https://a.example/é", title="Café", signals=[signal], source=Source(site="a.example")
    )
    write_table(path := tmp_path / f"a.{format}", RESULT_COLUMNS, [result_row(result.model_dump())], format)
    [row] = read_parts(path)
    assert row.article == {"id": "7", "url": "https://a.example/é", "title": "Café"}
    assert (row.extra["verdict"], row.extra["signals"], row.extra["site"]) == (
        "not_checked",
        "Odd.",
        "a.example",
    )


def test_a_failed_export_leaves_the_old_file_whole(tmp_path):
    def rows():
        yield ["a"]
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(InputError, match="No space left"):
        write_table(path, ["x"], rows(), "csv")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "old")]
