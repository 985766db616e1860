from typing import Annotated, Literal

from apiflask import APIBlueprint
from flask import abort
from pydantic import Field

from ml.schema.desk import (
    Answer,
    Case,
    CaseChange,
    CaseList,
    CaseView,
    Merge,
    NewNote,
    NewRows,
    SentRows,
    Split,
)
from server.database.connection import db, write_lock
from server.database.tables.desk import StoredArrival, StoredCase
from server.desk import arrivals, cases, listing, rulings
from server.tipline import state as tipline_state
from server.web.api._paging import Paging
from server.web.api._shapes import ID
from server.web.security.access import caller, requires

blueprint = APIBlueprint("cases", __name__)


class WantedCases(Paging):
    view: Annotated[CaseView | Literal["all"], Field(description="`open` includes those in progress")] = (
        "open"
    )


def _saved(case: StoredCase) -> Case:
    db.session.commit()
    return listing.whole(case)


@blueprint.get("/cases")
@requires("analyst")
@blueprint.input(WantedCases, location="query", arg_name="wanted")
@blueprint.output(CaseList)
def queue(wanted: WantedCases) -> CaseList:
    """The desk's queue. `q` is part of a title, an arrival or a note, or a case's number."""
    view = None if wanted.view == "all" else wanted.view
    found = listing.queue(view, wanted.q, wanted.offset, wanted.limit, caller().name)
    found.notice = tipline_state.problem()
    return found


@blueprint.post("/cases")
@requires("analyst")
@blueprint.input(NewRows, arg_name="new")
@blueprint.output(SentRows, status_code=201)
def send_rows(new: NewRows) -> SentRows:
    """Send rows of a batch to the desk. Each joins the case of its story, or opens one."""
    return SentRows(cases=arrivals.receive("batch", new.rows, caller().name))


@blueprint.get(f"/cases/{ID}")
@requires("analyst")
@blueprint.output(Case)
def one_case(id: int) -> Case:
    """A case with all that arrived about it. The id of a merged case gives the case that it went into."""
    return listing.whole(cases.find(id) or abort(404, "There is no such case. It may have expired."))


@blueprint.patch(f"/cases/{ID}")
@requires("analyst")
@blueprint.input(CaseChange, arg_name="wanted")
@blueprint.output(Case)
def change(id: int, wanted: CaseChange) -> Case:
    """Assign a case, or change its status. Those who asked about a closed one are told ten minutes later."""
    case = cases.lock(id)
    cases.change(case, wanted, caller().name)
    return _saved(case)


@blueprint.post(f"/cases/{ID}/notes")
@requires("analyst")
@blueprint.input(NewNote, arg_name="note")
@blueprint.output(Case)
def add_note(id: int, note: NewNote) -> Case:
    """Add a note, which only analysts can read."""
    case = cases.lock(id, follow_merge=True)
    cases.add_note(case, note.text, caller().name)
    return _saved(case)


@blueprint.post(f"/cases/{ID}/merge")
@requires("analyst")
@blueprint.input(Merge, arg_name="wanted")
@blueprint.output(Case)
def merge(id: int, wanted: Merge) -> Case:
    """Move everything of this case into another. If that one is ruled, its ruling answers these too."""
    target = cases.lock(wanted.into)
    cases.merge(cases.lock(id), target, caller().name)
    return _saved(target)


@blueprint.post(f"/cases/{ID}/split")
@requires("analyst")
@blueprint.input(Split, arg_name="wanted")
@blueprint.output(Case)
def split(id: int, wanted: Split) -> Case:
    """Move some arrivals into a new case, which is returned."""
    return _saved(cases.split(cases.lock(id), wanted.arrivals, caller().name))


@blueprint.post(f"/cases/{ID}/answer")
@requires("analyst")
@blueprint.input(Answer, arg_name="wanted")
@blueprint.output(Case)
def answer(id: int, wanted: Answer) -> Case:
    """Settle a case with a ruling that exists."""
    case = cases.lock(id)
    rulings.answer(case, rulings.find(wanted.ruling), wanted.label_arrivals, caller().name)
    return _saved(case)


@blueprint.delete(f"/arrivals/{ID}")
@requires("analyst")
@blueprint.output({}, status_code=204)
def delete_arrival(id: int) -> str:
    """Delete one arrival for good, such as a tip that holds something private."""
    write_lock()
    arrival = db.session.get(StoredArrival, id) or abort(404, "There is no such arrival.")
    cases.delete_arrivals(cases.lock(arrival.case_id), [id], caller().name)
    db.session.commit()
    return ""
