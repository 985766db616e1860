from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel

from ml.records import Body, Label, Title, Url
from server.database.connection import db
from server.database.tables.labels import LabelEntry
from server.store import labels
from server.web.api._shapes import ID, Created
from server.web.security.access import caller, requires

blueprint = APIBlueprint("labels", __name__)


class NewLabel(BaseModel):
    label: Label
    url: Url | None = None
    title: Title | None = None
    text: Body | None = None


class Link(BaseModel):
    url: Url | None = None


class LabelRecord(BaseModel):
    id: int
    url: str | None
    title: str | None
    label: Label
    set_by: str
    set_at: float
    withdrawn_at: float | None
    import_id: int | None


class LabelRecords(BaseModel):
    labels: list[LabelRecord]


@blueprint.get("/labels")
@requires("analyst")
@blueprint.input(Link, location="query", arg_name="link")
@blueprint.output(LabelRecords)
def list_labels(link: Link) -> LabelRecords:
    """One link's labels, or else the latest hundred that were not imported, with who set each."""
    return LabelRecords(labels=[LabelRecord(**row) for row in labels.recent(link.url)])


@blueprint.post("/labels")
@requires("analyst")
@blueprint.input(NewLabel, arg_name="new")
@blueprint.output(Created, status_code=201)
def set_label(new: NewLabel) -> Created:
    """Label a story. The label decides its link's verdict; its title and text are kept for training."""
    entry = labels.set_label(labels.article_for(new.url, new.title, new.text), new.label, caller().name)
    db.session.commit()
    return Created(id=entry.id)


@blueprint.delete(f"/labels/{ID}")
@requires("analyst")
@blueprint.output({}, status_code=204)
def withdraw_label(id: int) -> str:
    """Withdraw a label, which restores the one before it."""
    labels.withdraw(db.session.get(LabelEntry, id) or abort(404, "There is no such label."))
    db.session.commit()
    return ""
