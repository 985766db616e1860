from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from ml.claims.groups.sketches import Sketch, sketch
from ml.schema.inputs import Body, Title, Url
from ml.schema.status import JobStatus
from server.jobs import queue
from server.jobs.tasks import group_part
from server.web.security.access import requires

blueprint = APIBlueprint("groups", __name__)

MAX_PART_ROWS = 5_000
MAX_PARTS = 1_000


class RowToGroup(BaseModel):
    """As a check read it: its result's `url`, `title` and `text`. Nothing is fetched."""

    url: Url | None = None
    title: Title | None = None
    text: Body | None = None


class RowsToGroup(BaseModel):
    articles: Annotated[list[RowToGroup], Field(max_length=MAX_PART_ROWS)] = []

    def sketches(self) -> list[Sketch]:
        return [sketch(row.url, row.title, row.text) for row in self.articles]


class BatchToGroup(RowsToGroup):
    parts: list[Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]] = Field(
        [], max_length=MAX_PARTS, description="Rows sent earlier, which come before `articles`"
    )


class StoredPart(BaseModel):
    id: str


@blueprint.post("/groups/parts")
@requires("analyst")
@blueprint.input(RowsToGroup, arg_name="rows")
@blueprint.output(StoredPart, status_code=201)
def send_part(rows: RowsToGroup) -> StoredPart:
    """Send some rows of a batch that is too large for one request. They are kept for an hour at most."""
    return StoredPart(id=group_part.store(rows.sketches()))


@blueprint.post("/groups")
@requires("analyst")
@blueprint.input(BatchToGroup, arg_name="batch")
@blueprint.output(JobStatus, status_code=202)
def group(batch: BatchToGroup) -> JobStatus:
    """Group rows into stories. The job's `result` has `groups`, one for each row, `matching` and `note`."""
    group_part.require(batch.parts)
    parts = [*batch.parts, group_part.store(batch.sketches())]
    return queue.status(queue.submit("group_batch", {"parts": parts}, role="analyst"))
