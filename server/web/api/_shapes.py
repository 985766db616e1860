"""Pieces that several resources share."""

from pydantic import BaseModel, Field

ID = "<int(max=2147483647):id>"  # the largest that both databases hold


class Expecting(BaseModel):
    expect: str | None = Field(
        None, max_length=200, description="The state that you saw; if it has changed, the answer is 409"
    )


class Created(BaseModel):
    id: int
