from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.schema.desk import MAX_ARRIVAL_CHARS, Comment
from ml.schema.inputs import Text, Title, Url
from ml.schema.values import Label
from server.labelling import review
from server.store.label_words import Words
from server.web.api._shapes import Created
from server.web.security.access import requires

blueprint = APIBlueprint("feedback", __name__)


class NewFeedback(BaseModel):
    url: Url | None = None
    title: Title | None = None
    text: Annotated[Text, Field(max_length=MAX_ARRIVAL_CHARS)] | None = Field(
        None, description="A pasted text. Ask the reader first, since analysts will see it"
    )
    account: Url | None = Field(None, description="The account whose badge is disputed")
    label: Label | None = Field(None, description="What the reader thinks the story is")
    comment: Comment | None = None


@blueprint.post("/feedback")
@requires("reader", per_minute=120)
@blueprint.input(NewFeedback, arg_name="new")
@blueprint.output(Created, status_code=202)
def send_feedback(new: NewFeedback) -> Created:
    """Report a wrong verdict or dispute a badge. It changes nothing until an analyst accepts it.

    A report goes to the desk. While it waits, sending it again gives the same id.
    """
    words = Words.given(new.title, new.text)
    return Created(id=review.submit(new.url, words, new.account, new.label, new.comment))
