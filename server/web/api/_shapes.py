"""Pieces that several resources share."""

from pydantic import BaseModel

ID = "<int(max=2147483647):id>"  # the largest that both databases hold


class Created(BaseModel):
    id: int
