from apiflask import APIBlueprint
from flask import abort

from ml.schema.status import JobStatus
from server.database.connection import db
from server.database.tables.jobs import Job
from server.jobs import in_memory, queue
from server.web.security.access import caller, refuse, requires

blueprint = APIBlueprint("jobs", __name__)


def _job(job_id: str) -> Job:
    job = db.session.get(Job, job_id) if job_id.isalnum() else None
    if job is None:
        abort(404, "There is no such job.")
    if not caller().may(job.role):
        refuse(job.role)
    return job


@blueprint.get("/jobs/<id>")
@requires("reader")
@blueprint.output(JobStatus)
def follow(id: str) -> JobStatus:
    """A job's state, progress and log. It takes the role that starting the job took."""
    if unstored := in_memory.find(id):
        return unstored.status
    return queue.status(_job(id))


@blueprint.post("/jobs/<id>/cancel")
@requires("reader")
@blueprint.output(JobStatus)
def cancel(id: str) -> JobStatus:
    """Cancel a job. A running one stops at its next step."""
    if unstored := in_memory.find(id):
        unstored.cancel()
        return unstored.status
    job = _job(id)
    queue.cancel(job.id)
    return queue.status(job)
