import sys
from time import time
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.jobs import Job
from server.jobs import queue
from server.jobs.running import MAX_CRASHES, Sleep, run_if_due
from server.jobs.worker import Worker
from tests.examples import SOBER
from tests.live import wait_for


@pytest.fixture
def submit(app, monkeypatch):
    def submit_task(run, **args):
        monkeypatch.setitem(sys.modules, "server.jobs.tasks.example", SimpleNamespace(run=run))
        return queue.submit("example", args, single="example").id

    with app.app_context():
        yield submit_task


def stored(job_id):
    return db.session.get_one(Job, job_id, populate_existing=True)


def change(job_id, **values):
    db.session.execute(update(Job).filter_by(id=job_id).values(values))
    db.session.commit()


def test_a_job_runs_once_keeps_its_log_and_forgets_its_arguments(submit):
    def run(job, url):
        job.progress(0.5, "Half way")
        return {"length": len(url)}

    job_id = submit(run, url="abc")
    assert submit(run, url="a second request joins") == job_id
    assert (run_if_due(job_id), run_if_due(job_id)) == (True, False)
    job = stored(job_id)
    assert (job.state, job.result, job.args, job.log[0][9:]) == ("done", {"length": 3}, {}, "Half way")
    assert submit(run, url="abc") != job_id


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (InputError("No labels."), "No labels."),
        (OSError(28, "No space left on device"), "No space left on device"),
        (KeyError("https://private.test"), "An unexpected KeyError; the worker's log has its trace."),
    ],
)
def test_a_failure_keeps_its_reason(submit, error, reason):
    def run(_job):
        raise error

    run_if_due(job_id := submit(run))
    assert (stored(job_id).state, stored(job_id).error) == ("failed", reason)


def test_a_sleeping_job_holds_no_worker_and_goes_on_from_where_it_was(submit):
    def run(_job, page):
        if page == 1:
            raise Sleep(900, "Waiting for the limit", page=2)
        return {"page": page}

    run_if_due(job_id := submit(run, page=1))
    assert (stored(job_id).state, run_if_due(job_id)) == ("queued", False)
    change(job_id, due_at=0)
    run_if_due(job_id)
    assert stored(job_id).result == {"page": 2}


def test_cancelling_stops_a_waiting_or_a_running_job(submit):
    def run(job):
        queue.cancel(job.id)
        wait_for(job.progress, seconds=60)

    queue.cancel(waiting := submit(run))
    assert (stored(waiting).state, run_if_due(waiting)) == ("cancelled", False)
    run_if_due(running := submit(run))
    assert stored(running).state == "cancelled"


def test_a_dead_workers_job_is_taken_over_but_not_for_ever(submit):
    change(job_id := submit(lambda _job: {}), state="running", due_at=time() + 900)
    assert not run_if_due(job_id)
    change(job_id, due_at=time() - 1)
    assert (run_if_due(job_id), stored(job_id).state) == (True, "done")

    change(job_id := submit(lambda _job: {}), state="running", crashes=MAX_CRASHES - 1)
    run_if_due(job_id)
    assert "died" in stored(job_id).error


def test_a_worker_that_lost_its_job_cannot_finish_it(submit):
    run_if_due(job_id := submit(lambda job: change(job.id, attempts=9)))
    assert stored(job_id).state == "running"


def test_a_large_batch_spreads_over_workers_even_when_the_queue_loses_it(app, api, client):
    rows = [SOBER | {"id": n} for n in range(130)] + [{"id": "bad", "text": 5}]
    path = f"jobs/{api('POST', 'check/jobs', {'articles': rows})['id']}"
    assert client.get(f"/api/v1/{path}").status_code == 401
    app.extensions["huey"].storage.flush_queue()
    workers = [Worker(app), Worker(app)]
    for worker in workers:
        worker.start()
    try:
        result = wait_for(lambda: api("GET", path)["result"])
    finally:
        for worker in workers:
            worker.stop()
    assert result["results"] == api("POST", "check/batch", {"articles": rows})["results"]
