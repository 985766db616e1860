from typing import Literal

from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.inputs import Body, Title, Url
from ml.schema.values import Label
from server.database.connection import db
from server.database.tables.labels import LabelEntry
from server.store import labels
from server.store.label_words import Words
from server.watch import rejudging
from server.web.api._shapes import ID, Created, Expecting
from server.web.security.access import caller, requires

blueprint = APIBlueprint("labels", __name__)


class NewLabel(BaseModel):
    label: Label
    url: Url | None = None
    title: Title | None = None
    text: Body | None = None


class Wanted(BaseModel):
    url: Url | None = None
    q: Url | None = Field(None, description="Part of a link, title, pasted text, author or import's name")
    before: int | None = Field(None, ge=0, lt=2**31, description="With `q`: only labels with a lower id")


class LabelRecord(BaseModel):
    id: int
    url: str | None
    title: str | None
    label: Label
    set_by: str
    set_at: float
    withdrawn_at: float | None
    import_id: int | None
    state: Literal["current", "superseded", "withdrawn", "inactive"] = Field(
        description="It is inactive while its import is held or undone"
    )


class LabelRecords(BaseModel):
    labels: list[LabelRecord]


@blueprint.get("/labels")
@requires("analyst")
@blueprint.input(Wanted, location="query", arg_name="wanted")
@blueprint.output(LabelRecords)
def list_labels(wanted: Wanted) -> LabelRecords:
    """A hundred labels, newest first: one link's, those that match `q`, or else those not imported."""
    found = labels.recent(wanted.url) if wanted.q is None else labels.search(wanted.q, before=wanted.before)
    return LabelRecords(labels=[LabelRecord(**row) for row in found])


@blueprint.post("/labels")
@requires("analyst")
@blueprint.input(NewLabel, arg_name="new")
@blueprint.input(Expecting, location="query", arg_name="state")
@blueprint.output(Created, status_code=201)
def set_label(new: NewLabel, state: Expecting) -> Created:
    """Label a link, or a text that has none. `expect` is its present label, or "none"."""
    words = Words.given(new.title, new.text)
    entry_id = labels.set_label(new.url, words, new.label, caller().name, state.expect)
    db.session.commit()
    rejudging.follow_labels()
    return Created(id=entry_id)


@blueprint.delete(f"/labels/{ID}")
@requires("analyst")
@blueprint.output({}, status_code=204)
def withdraw_label(id: int) -> str:
    """Withdraw a label, which restores the one before it."""
    labels.withdraw(db.session.get(LabelEntry, id) or abort(404, "There is no such label."))
    db.session.commit()
    rejudging.follow_labels()
    return ""
