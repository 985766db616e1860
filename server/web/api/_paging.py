"""The query of a list that is searched and read a page at a time."""

from typing import Annotated

from pydantic import BaseModel, Field

from ml.schema.inputs import Text


class Paging(BaseModel):
    q: Annotated[Text, Field(max_length=500)] = ""
    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(50, ge=1, le=500)
