from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from ml.schema.inputs import DEFAULT_POSTS, MAX_BODY_BYTES, MAX_POSTS
from ml.schema.parts import MAX_UPLOAD_BYTES
from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.checking.parts import read, read_and_check
from server.jobs import in_memory
from server.web.security.access import requires
from server.web.uploads import safe_name

blueprint = APIBlueprint("parts", __name__)

_PATIENCE_SECONDS = 2


class ReadOptions(BaseModel):
    check: bool = Field(False, description="Also check each part")
    thumbnails: bool = Field(False, description="Give pictures and PDFs a small preview")
    posts: int = Field(DEFAULT_POSTS, ge=0, le=MAX_POSTS, description="How many of the first posts to use")


@blueprint.post("/parts")
@requires("reader")
@blueprint.input(ReadOptions, location="query", arg_name="options")
@blueprint.output(JobStatus)
@blueprint.doc(responses={202: "Still reading; follow the job"})
def read_into_parts(options: ReadOptions) -> tuple[JobStatus, int]:
    """Read the `file` and `text` fields of a multipart form into parts. Nothing is stored.

    The job's `result` has `parts`, `results`, `tally` and `notes`, and stays in memory for ten minutes.
    """
    request.max_content_length, request.max_form_memory_size = MAX_UPLOAD_BYTES, MAX_BODY_BYTES
    with ExitStack() as files:
        folder = Path(files.enter_context(TemporaryDirectory(prefix="factlight-")))
        given = [*filter(str.strip, request.form.getlist("text")), *_saved(folder)]
        if not given:
            raise InputError("Send a `file` or some `text`, as fields of a multipart form.")
        reader = partial(read_and_check, posts=options.posts) if options.check else read
        job = in_memory.start("parts", partial(reader, given, options.thumbnails), files.pop_all())
    status = job.wait(_PATIENCE_SECONDS)
    return status, 202 if status.state == "running" else 200


def _saved(folder: Path) -> list[Path | str]:
    """Each file gets a folder of its own, since a phone calls every picture image.jpg."""
    paths: list[Path | str] = []
    for number, upload in enumerate(request.files.getlist("file")):
        path = folder / str(number) / safe_name(upload.filename or "file")
        path.parent.mkdir()
        upload.save(path)
        if upload.filename or path.stat().st_size:  # a form sends an empty field when no file is chosen
            paths.append(path)
    return paths
