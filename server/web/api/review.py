from apiflask import APIBlueprint
from flask import abort
from pydantic import BaseModel, Field

from ml.schema.results import Result
from ml.schema.values import Label
from server.database.connection import db
from server.database.tables.desk import Feedback
from server.labelling import review
from server.web.api._shapes import ID, Expecting
from server.web.security.access import caller, requires

blueprint = APIBlueprint("review", __name__)


class Waiting(BaseModel):
    id: int
    url: str | None
    title: str | None
    text: str | None
    account: str | None
    label: Label | None
    comment: str | None
    sent_at: float


class Queue(BaseModel):
    feedback: list[Waiting]
    suggestions: list[Result] = Field(description="Stored stories that are most worth labelling")


class Acceptance(Expecting):
    label: Label | None = Field(None, description="In place of the reader's")


def _feedback(feedback_id: int) -> Feedback:
    return db.session.get(Feedback, feedback_id) or abort(404, "There is no such feedback.")


@blueprint.get("/review")
@requires("analyst")
@blueprint.output(Queue)
def queue() -> Queue:
    """The oldest reports and disputes that wait, and stories to label. Reports are also in `cases`."""
    feedback = [
        Waiting(
            id=row.id,
            url=row.url,
            account=row.account,
            label=row.label,
            comment=row.comment,
            sent_at=row.sent_at,
            **words._asdict(),
        )
        for row, words in review.waiting()
    ]
    return Queue(feedback=feedback, suggestions=review.suggestions())


@blueprint.post(f"/review/{ID}/accept")
@requires("analyst")
@blueprint.input(Acceptance, location="query", arg_name="choice")
@blueprint.output({}, status_code=204)
def accept(id: int, choice: Acceptance) -> str:
    """Make a report your label, or withdraw a disputed badge. `expect` is the story's present label."""
    review.accept(_feedback(id), caller().name, choice.label, choice.expect)
    return ""


@blueprint.post(f"/review/{ID}/reject")
@requires("analyst")
@blueprint.output({}, status_code=204)
def reject(id: int) -> str:
    """Close a report or a dispute, and change nothing."""
    review.reject(_feedback(id), caller().name)
    return ""
