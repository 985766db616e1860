"""Having the server read a picture, a PDF or a recording, so that the app loads no model or decoder."""

from http import HTTPStatus
from pathlib import Path
from time import sleep

from desktop.progress import Cancelled, Progress
from desktop.remote.client import Client, ServerError
from desktop.remote.connection import Connection
from ml.schema.parts import MAX_UPLOAD_BYTES, Part, Reading
from ml.schema.status import JobStatus
from ml.support.errors import InputError

_BAD_FILE = (400, 413, 422)


def read_on_server(connection: Connection, progress: Progress, path: Path) -> list[Part]:
    """An `InputError` fails only this file's row. Any other error would meet every file, so it ends all."""
    if path.stat().st_size > MAX_UPLOAD_BYTES:
        raise InputError(f"{path.name} is larger than {MAX_UPLOAD_BYTES // 1_000_000} MB.")
    with connection.client() as client:
        job = _start(client, progress, path)
        while job.state in ("queued", "running"):
            if progress.cancelled:
                client.cancel(job.id)
                raise Cancelled
            sleep(0.2)
            job = client.job(job.id)
    if job.state != "done":
        raise InputError(job.error or f"The server stopped reading {path.name}.")
    return Reading.model_validate(job.result).parts


def _start(client: Client, progress: Progress, path: Path) -> JobStatus:
    while True:
        try:
            return client.read_file(path)
        except ServerError as error:
            if error.status in _BAD_FILE:
                raise InputError(str(error)) from None
            if error.status == HTTPStatus.NOT_FOUND:
                raise InputError(
                    f"The server is too old to read {path.name}. Its admin can upgrade it."
                ) from None
            if error.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
            progress.say("Waiting for the server")
            sleep(min(max(error.retry_after, 1), 5))
