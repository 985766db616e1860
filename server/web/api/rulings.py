from apiflask import APIBlueprint
from flask import abort

from ml.schema.desk import Correction, DeskRuling, NewRuling, Publishing, RulingList
from server.database.connection import db
from server.database.tables.desk import StoredRuling
from server.desk import publishing, rulings
from server.watch import rejudging
from server.web.api._paging import Paging
from server.web.api._shapes import ID
from server.web.security.access import caller, requires

blueprint = APIBlueprint("rulings", __name__)


def _changed(ruling: StoredRuling) -> DeskRuling:
    shown = rulings.shown(ruling)
    rejudging.follow_labels()
    return shown


@blueprint.get("/rulings")
@requires("analyst")
@blueprint.input(Paging, location="query", arg_name="wanted")
@blueprint.output(RulingList)
def list_rulings(wanted: Paging) -> RulingList:
    """The team's rulings, withdrawn ones too. `q` is part of a claim."""
    found = rulings.newest(wanted.q, wanted.offset, wanted.limit + 1)
    return RulingList(
        rulings=[rulings.shown(r) for r in found[: wanted.limit]], more=len(found) > wanted.limit
    )


@blueprint.post("/rulings")
@requires("analyst")
@blueprint.input(NewRuling, arg_name="new")
@blueprint.output(DeskRuling, status_code=201)
def add(new: NewRuling) -> DeskRuling:
    """Rule on a claim. It is a fact-check from now on, and those who asked about the case get it."""
    return _changed(rulings.add(new, caller().name))


@blueprint.get(f"/rulings/{ID}")
@requires("analyst")
@blueprint.output(DeskRuling)
def one_ruling(id: int) -> DeskRuling:
    """A ruling with its earlier versions."""
    return rulings.shown(db.session.get(StoredRuling, id) or abort(404, "There is no such ruling."))


@blueprint.put(f"/rulings/{ID}")
@requires("analyst")
@blueprint.input(Correction, arg_name="corrected")
@blueprint.output(DeskRuling)
def correct(id: int, corrected: Correction) -> DeskRuling:
    """Correct a ruling. The labels that came with it follow its rating."""
    return _changed(rulings.correct(id, corrected, corrected.version, caller().name))


@blueprint.delete(f"/rulings/{ID}")
@requires("analyst")
@blueprint.output(DeskRuling)
def withdraw(id: int) -> DeskRuling:
    """Withdraw a ruling with its labels, and open its cases again."""
    return _changed(rulings.withdraw(id, caller().name))


@blueprint.get("/publishing")
@requires("analyst")
@blueprint.output(Publishing)
def get_publishing() -> Publishing:
    """The name that rulings appear under, and whether their feed is on."""
    return publishing.current()


@blueprint.put("/admin/publishing")
@requires("admin")
@blueprint.input(Publishing, arg_name="wanted")
@blueprint.output(Publishing)
def set_publishing(wanted: Publishing) -> Publishing:
    """With `feed` on, anyone who can reach this server may read the rulings and their feeds."""
    rulings.set_publishing(wanted)
    return publishing.current()
