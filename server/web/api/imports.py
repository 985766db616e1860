from pathlib import Path
from tempfile import TemporaryDirectory

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from ml.schema.status import JobStatus
from server.database.tables.labels import RowOutcome
from server.jobs import queue
from server.labelling.importing import ImportReport, import_labels
from server.labelling.sheets import Choices
from server.store import imports
from server.web.api._shapes import ID, Expecting
from server.web.security.access import caller, requires
from server.web.uploads import safe_name

blueprint = APIBlueprint("imports", __name__)


class Upload(Choices):
    name: str = Field("labels.csv", max_length=255, description="The file's name")


class ImportRecord(BaseModel):
    id: int
    name: str
    state: str
    summary: str
    set_by: str
    set_at: float


class Outcome(BaseModel):
    line: int
    outcome: RowOutcome
    story: str
    label: str | None
    note: str


class ImportDetail(ImportRecord):
    source: str | None = Field(description="Which sheet and columns were read")
    rows: list[Outcome]


class ImportRecords(BaseModel):
    imports: list[ImportRecord]


@blueprint.post("/admin/imports")
@requires("admin")
@blueprint.input(Upload, location="query", arg_name="upload")
@blueprint.output(ImportReport)
def upload_labels(upload: Upload) -> ImportReport:
    """Import the spreadsheet of links and labels that is this request's body."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, safe_name(upload.name))).write_bytes(request.get_data())
        return import_labels(path, caller().name, lambda _stage, _rows: None, choices=upload)


@blueprint.get("/admin/imports")
@requires("admin")
@blueprint.output(ImportRecords)
def list_imports() -> ImportRecords:
    """The imports that brought labels, newest first."""
    return ImportRecords(
        imports=[ImportRecord.model_validate(i, from_attributes=True) for i in imports.history()]
    )


@blueprint.get(f"/admin/imports/{ID}")
@requires("admin")
@blueprint.output(ImportDetail)
def describe_import(id: int) -> ImportDetail:
    """An import, with what became of each of its rows."""
    found = vars(imports.find(id)) | {"rows": imports.rows_of(id)}
    return ImportDetail.model_validate(found, from_attributes=True)


@blueprint.post(f"/admin/imports/{ID}/confirm")
@requires("admin")
@blueprint.input(Expecting, location="query", arg_name="state")
@blueprint.output({}, status_code=204)
def confirm(id: int, state: Expecting) -> str:
    """Let the labels of a held or undone import count."""
    imports.confirm(id, state.expect)
    return ""


@blueprint.post(f"/admin/imports/{ID}/undo")
@requires("admin")
@blueprint.input(Expecting, location="query", arg_name="state")
@blueprint.output({}, status_code=204)
def undo(id: int, state: Expecting) -> str:
    """Stop an import's labels counting, which restores those before it."""
    imports.undo(id, state.expect)
    return ""


@blueprint.post("/admin/read-labelled")
@requires("admin")
@blueprint.output(JobStatus, status_code=202)
def read_labelled() -> JobStatus:
    """Fetch the pages of labelled links that have no stored text."""
    return queue.status(queue.submit("read_labelled", single="read_labelled"))
