"""The admin pages. They only show things: their forms call the API."""

from datetime import UTC, datetime
from io import BytesIO

from apiflask import APIBlueprint
from flask import redirect, render_template, request, send_file, url_for
from sqlalchemy import func, select
from werkzeug.wrappers import Response

from ml.schema.inputs import MAX_URL_CHARS
from server.collectors.service import platform_states
from server.database.connection import db
from server.database.tables.articles import Article
from server.database.tables.evidence import Feed
from server.database.tables.jobs import Job
from server.evidence.downloads.feeds import OWN_FEEDS
from server.evidence.downloads.status import evidence_status
from server.evidence.factchecks.mappings import all_mappings, unknown_ratings
from server.evidence.ratings.overrides import all_overrides
from server.jobs.queue import UNFINISHED
from server.labelling import review as reviewing
from server.labelling.outcomes import OUTCOME_NAMES, write_outcomes
from server.labelling.pages import links_without_text
from server.people import rights
from server.people.badges import badge_grounds, withdrawn
from server.people.references import resolve_one
from server.retraining.listing import listing
from server.store import imports as label_imports
from server.store import labels as label_store
from server.store.keys import digest
from server.web.api._shapes import ID
from server.web.security import tokens as token_store
from server.web.security.access import caller, requires

blueprint = APIBlueprint("admin", __name__, url_prefix="/admin", enable_openapi=False)
blueprint.add_app_template_filter(lambda text: digest(text)[:12], "key")  # for an element's id

_LABELS_SHOWN, _CONFLICTS_SHOWN, _ROWS_SHOWN, _ACCOUNTS_SHOWN, _WITHDRAWN_SHOWN = 50, 10, 500, 25, 200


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
    listed = listing()
    return render_template(
        "admin/models.html",
        listing=listed,
        versions=[(version, version.headline_figures()) for version in listed.versions],
        labels=dict(db.session.execute(counts).all()),
        **_latest_job("retrain"),
    )


@blueprint.get("/review")
@requires("analyst")
def review() -> str:
    disputes = [waiting.feedback for waiting in reviewing.waiting(only_disputes=True)]
    names = [dispute.account or "" for dispute in disputes]
    return render_template(
        "admin/review.html",
        disputes=zip(disputes, badge_grounds([resolve_one(name) or name for name in names]), strict=True),
        more_waiting=len(disputes) == reviewing.PAGE,
        suggestions=reviewing.suggestions(),
        recent=label_store.recent(limit=10),
    )


@blueprint.get("/labels")
@requires("analyst")
def labels() -> str:
    query, before = request.args.get("q", "").strip(), request.args.get("before", type=int)
    found = label_store.search(
        query[:MAX_URL_CHARS], _LABELS_SHOWN + 1, before and min(abs(before), 2**31 - 1)
    )
    return render_template(
        "admin/labels.html", query=query, found=found[:_LABELS_SHOWN], more=found[_LABELS_SHOWN:]
    )


@blueprint.get("/imports")
@requires("admin")
def imports() -> str:
    history = label_imports.history()
    held = [batch.id for batch in history if batch.state == "held"]
    return render_template(
        "admin/imports.html",
        imports=history,
        conflicts={id_: label_imports.rows_of(id_, "contradicts", _CONFLICTS_SHOWN) for id_ in held},
        unread=len(links_without_text()),
        **_latest_job("read_labelled"),
    )


@blueprint.get(f"/imports/{ID}")
@requires("admin")
def one_import(id: int) -> str:
    outcome = next((name for name in OUTCOME_NAMES if name == request.args.get("outcome")), None)
    return render_template(
        "admin/import.html",
        item=label_imports.find(id),
        outcome=outcome,
        outcome_names=OUTCOME_NAMES,
        counts=label_imports.outcome_counts(id),
        rows=label_imports.rows_of(id, outcome, _ROWS_SHOWN),
    )


@blueprint.get(f"/imports/{ID}/rows.csv")
@requires("admin")
def import_rows(id: int) -> Response:
    batch, file = label_imports.find(id), BytesIO()
    write_outcomes(batch, file)
    file.seek(0)
    name = " ".join(f"{batch.name} rows.csv".split())
    return send_file(file, "text/csv", as_attachment=True, download_name=name)


@blueprint.get("/evidence")
@requires("admin")
def evidence() -> str:
    return render_template(
        "admin/evidence.html",
        platforms=platform_states(),
        status=evidence_status(),
        own_feeds=db.session.get(Feed, OWN_FEEDS),
        overrides=all_overrides(),
        unknown_ratings=unknown_ratings(),
        mapped_ratings=all_mappings(),
        **_latest_job("fetch_evidence"),
    )


@blueprint.get("/accounts")
@requires("admin")
def accounts() -> str:
    query = request.args.get("q", "").strip()
    keys = rights.search(query, _ACCOUNTS_SHOWN + 1) if query else withdrawn(_WITHDRAWN_SHOWN + 1)
    shown = _ACCOUNTS_SHOWN if query else _WITHDRAWN_SHOWN
    return render_template(
        "admin/accounts.html", query=query, found=badge_grounds(keys[:shown]), more=keys[shown:]
    )


@blueprint.get("/tokens")
@requires("admin")
def tokens() -> str:
    return render_template(
        "admin/tokens.html",
        tokens=token_store.all_tokens(),
        roles=token_store.ROLES,
        only_admin=token_store.only_admin(),
    )
