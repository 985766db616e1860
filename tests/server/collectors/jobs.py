"""Driving collection through the API, with this thread as the worker."""

from sqlalchemy import func, select, update

from server.database.connection import db
from server.database.tables.jobs import Job
from server.jobs.running import run_if_due


def work_on(app, job_id, skip_sleep=True):
    with app.app_context():
        while run_if_due(job_id) and skip_sleep:
            db.session.execute(update(Job).values(due_at=0))
            db.session.commit()


def collect(app, headers=None, skip_sleep=True, **body):
    client = app.test_client()
    started = client.post("/api/v1/collect", json=body, headers=headers)
    assert started.status_code == 202, started.json
    work_on(app, started.json["id"], skip_sleep)
    return client.get(f"/api/v1/jobs/{started.json['id']}", headers=headers).json


def rows(app, *tables):
    with app.app_context():
        return [db.session.scalar(select(func.count()).select_from(table)) for table in tables]


def look_up(app, ref):
    return app.test_client().post("/api/v1/accounts/lookup", json={"accounts": [ref]}).json["results"][0]
