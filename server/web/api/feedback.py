from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.errors import InputError
from ml.records import Label, Text, Url
from ml.urls import full_url
from server.database.connection import db
from server.database.tables.labels import Feedback
from server.people.references import parse_reference
from server.web.api._shapes import Created
from server.web.security.access import requires

blueprint = APIBlueprint("feedback", __name__)


class NewFeedback(BaseModel):
    url: Url | None = None
    account: Url | None = Field(None, description="The account whose badge is disputed")
    label: Label | None = Field(None, description="What the reader thinks the story is")
    comment: Annotated[Text, Field(max_length=5_000)] | None = None


@blueprint.post("/feedback")
@requires("reader", per_minute=120)
@blueprint.input(NewFeedback, arg_name="new")
@blueprint.output(Created, status_code=202)
def send_feedback(new: NewFeedback) -> Created:
    """Report a wrong verdict or dispute a badge. It changes nothing until an analyst accepts it."""
    if new.account:
        parse_reference(new.account)
    elif not new.url:
        raise InputError("Feedback needs a url or an account.")
    url = full_url(new.url) if new.url else None
    feedback = Feedback(url=url, account=new.account or None, label=new.label, comment=new.comment)
    db.session.add(feedback)
    db.session.commit()
    return Created(id=feedback.id)
