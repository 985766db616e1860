"""The sheets of a workbook, which is known by its content and not by its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from ml.inputs.tables.files import reading
from ml.inputs.tables.layout import Row
from ml.inputs.tables.workbooks.sheet import Sheet
from ml.support.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return file.read(4) in (_ZIP, _OLD_EXCEL)


def read_sheets(path: Path) -> list[Sheet]:
    with reading(path):
        content = path.read_bytes()
    with _reporting_damage(path):
        return [sheet._replace(rows=_checked(path, sheet.rows)) for sheet in _sheets(content, path.name)]


def _sheets(content: bytes, name: str) -> Iterator[Sheet]:
    # Each format's library is slow to import.
    if content.startswith(_OLD_EXCEL):
        from ml.inputs.tables.workbooks import xls

        return xls.sheets(content)
    archive = ZipFile(BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than 1 GB. Save it as CSV.")
    if "content.xml" in archive.namelist():
        from ml.inputs.tables.workbooks import ods

        return ods.sheets(archive)
    from ml.inputs.tables.workbooks import xlsx

    return xlsx.sheets(BytesIO(content), archive)


def _checked(path: Path, rows: Iterator[Row]) -> Iterator[Row]:
    with _reporting_damage(path):
        yield from ((number, cells) for number, cells in rows if any(cells))


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # damage surfaces as any of a dozen unrelated types
        raise InputError(
            f"{path.name} is damaged, has a password, or is no spreadsheet. Save it again as .xlsx or CSV."
        ) from error
