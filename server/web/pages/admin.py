"""The admin pages. They only show things: their forms call the API."""

from datetime import UTC, datetime

from apiflask import APIBlueprint
from flask import redirect, render_template, request, url_for
from sqlalchemy import func, select
from werkzeug.wrappers import Response

from server.checking.accounts import known_accounts, look_up_accounts
from server.collectors.service import platform_states
from server.database.connection import db
from server.database.tables.articles import Article
from server.database.tables.jobs import Job
from server.evidence.downloads.status import evidence_status
from server.evidence.ratings.overrides import all_overrides
from server.jobs.queue import UNFINISHED
from server.labelling import review as reviewing
from server.labelling.pages import links_without_text
from server.people import rights
from server.retraining import versions
from server.retraining.figures import headline_figures
from server.store import imports as label_imports
from server.store import labels
from server.web.security import tokens as token_store
from server.web.security.access import caller, requires

blueprint = APIBlueprint("admin", __name__, url_prefix="/admin", enable_openapi=False)


@blueprint.app_template_filter("utc")
def utc(moment: float | None) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC" if moment else ""


def _latest_job(kind: str) -> dict[str, object]:
    job = db.session.scalar(select(Job).filter_by(kind=kind).order_by(Job.created_at.desc()).limit(1))
    return {"job": job, "running": job is not None and job.state in UNFINISHED}


@blueprint.get("")
@requires("analyst")
def start() -> Response:
    return redirect(url_for(".models" if caller().may("admin") else ".review"))


@blueprint.get("/models")
@requires("admin")
def models() -> str:
    counts = select(Article.label, func.count(Article.story.distinct())).group_by(Article.label)
    return render_template(
        "admin/models.html",
        versions=[(version, headline_figures(version)) for version in versions.all_versions()],
        active=versions.active_version(),
        labels=dict(db.session.execute(counts).all()),
        **_latest_job("retrain"),
    )


@blueprint.get("/review")
@requires("analyst")
def review() -> str:
    suggestions = reviewing.suggestions()
    waiting = reviewing.waiting()
    disputed = look_up_accounts([feedback.account for feedback in waiting if feedback.account])
    records = {record.account: record for record in disputed}
    return render_template(
        "admin/review.html",
        waiting=waiting,
        records=records,
        suggestions=suggestions,
        recent=labels.recent(limit=20),
    )


@blueprint.get("/imports")
@requires("admin")
def imports() -> str:
    history, unread = label_imports.history(), len(links_without_text())
    return render_template(
        "admin/imports.html", imports=history, unread=unread, **_latest_job("read_labelled")
    )


@blueprint.get("/evidence")
@requires("admin")
def evidence() -> str:
    return render_template(
        "admin/evidence.html",
        platforms=platform_states(),
        status=evidence_status(),
        overrides=all_overrides(),
        **_latest_job("fetch_evidence"),
    )


@blueprint.get("/accounts")
@requires("admin")
def accounts() -> str:
    query = request.args.get("q", "").strip()
    keys = rights.search(query) if query else []
    found = look_up_accounts(keys, with_stories=True)
    return render_template("admin/accounts.html", query=query, found=found, known=known_accounts(keys))


@blueprint.get("/tokens")
@requires("admin")
def tokens() -> str:
    return render_template("admin/tokens.html", tokens=token_store.all_tokens(), roles=token_store.ROLES)
