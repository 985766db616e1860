"""Rows that wait for the rest of their batch. A part is stored as a finished job, so it expires like one."""

from collections.abc import Sequence

from sqlalchemy import delete, select

from ml.claims.groups.sketches import Sketch
from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.jobs import Job
from server.jobs import queue

KEEP = 3600
_OURS = Job.kind == "group_part"


def store(sketches: Sequence[Sketch]) -> str:
    part = queue.create("group_part", role="analyst")
    part.state, part.progress, part.message = "done", 1, "Waiting to be grouped"
    part.args = {"sketches": sketches}
    db.session.commit()
    return part.id


def require(parts: Sequence[str]) -> None:
    if set(parts) - set(db.session.scalars(select(Job.id).where(_OURS, Job.id.in_(parts)))):
        raise InputError("A part of the batch is unknown, or was used or has expired. Send the rows again.")


def sketches_in(part: str) -> list[Sketch]:
    require([part])
    return [Sketch(*row) for row in db.session.scalars(select(Job.args).filter_by(id=part)).one()["sketches"]]


def discard(parts: Sequence[str]) -> None:
    db.session.execute(delete(Job).where(_OURS, Job.id.in_(parts)))
    db.session.commit()
