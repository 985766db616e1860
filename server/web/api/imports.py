from pathlib import Path
from tempfile import TemporaryDirectory

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field
from werkzeug.utils import secure_filename

from ml.records import JobStatus
from server.jobs import queue
from server.labelling.importing import ImportReport, import_labels
from server.store import imports
from server.web.api._shapes import ID
from server.web.security.access import caller, requires

blueprint = APIBlueprint("imports", __name__)


class Upload(BaseModel):
    name: str = Field(
        "labels.csv", max_length=200, description="The file's name, whose ending gives its format"
    )


class ImportRecord(BaseModel):
    id: int
    name: str
    state: str
    summary: str
    set_by: str
    set_at: float


class ImportRecords(BaseModel):
    imports: list[ImportRecord]


@blueprint.post("/admin/imports")
@requires("admin")
@blueprint.input(Upload, location="query", arg_name="upload")
@blueprint.output(ImportReport)
def upload_labels(upload: Upload) -> ImportReport:
    """Import the spreadsheet of links and labels that is this request's body."""
    name = Path(upload.name)
    with TemporaryDirectory() as folder:
        path = Path(
            folder, f"{secure_filename(name.stem)[:100] or 'labels'}.{secure_filename(name.suffix)[:10]}"
        )
        path.write_bytes(request.get_data())
        return import_labels(path, caller().name, lambda _stage, _rows: None)


@blueprint.get("/admin/imports")
@requires("admin")
@blueprint.output(ImportRecords)
def list_imports() -> ImportRecords:
    """The imports that brought labels, newest first."""
    return ImportRecords(
        imports=[ImportRecord.model_validate(i, from_attributes=True) for i in imports.history()]
    )


@blueprint.post(f"/admin/imports/{ID}/confirm")
@requires("admin")
@blueprint.output({}, status_code=204)
def confirm(id: int) -> str:
    """Let the labels of a held or undone import count."""
    imports.confirm(id)
    return ""


@blueprint.post(f"/admin/imports/{ID}/undo")
@requires("admin")
@blueprint.output({}, status_code=204)
def undo(id: int) -> str:
    """Stop an import's labels counting, which restores those before it."""
    imports.undo(id)
    return ""


@blueprint.post("/admin/read-labelled")
@requires("admin")
@blueprint.output(JobStatus, status_code=202)
def read_labelled() -> JobStatus:
    """Fetch the pages of labelled links that have no stored text."""
    return queue.status(queue.submit("read_labelled", single="read_labelled"))
