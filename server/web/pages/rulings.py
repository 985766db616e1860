"""Each ruling's page with its ClaimReview, and the feeds. They are public only while the feed is on."""

from apiflask import APIBlueprint
from flask import Response, abort, render_template, request

from server.database.connection import db
from server.database.tables.desk import StoredRuling
from server.desk import claim_review, publishing, rulings
from server.settings import current_settings
from server.web.api._shapes import ID
from server.web.security.access import caller, refuse, requires

blueprint = APIBlueprint("rulings_page", __name__, url_prefix="/rulings", enable_openapi=False)


def _address() -> str:
    return str(current_settings().public_url or request.host_url).rstrip("/")


def _require_feed() -> None:
    if not publishing.current().feed:
        abort(404, "This server's feed of rulings is off. An admin can turn it on at the desk.")


@blueprint.get(f"/{ID}")
@requires("anyone")
def page(id: int) -> str:
    published = publishing.current()
    if not (published.feed or caller().may("reader")):
        refuse("reader")
    ruling = db.session.get(StoredRuling, id) or abort(404, "There is no such ruling.")
    return render_template(
        "desk/ruling.html",
        ruling=rulings.shown(ruling),
        publisher=published.publisher,
        markup=claim_review.as_json(claim_review.claim_review(ruling, _address())),
    )


@blueprint.get("/feed.json")
@requires("anyone")
def claim_reviews() -> Response:
    _require_feed()
    reviews = [claim_review.claim_review(ruling, _address()) for ruling in rulings.standing()]
    return Response(claim_review.as_json(reviews), mimetype="application/ld+json")


@blueprint.get("/feed.atom")
@requires("anyone")
def atom() -> Response:
    """A withdrawn ruling stays listed, so that a follower reads its page again and drops it."""
    _require_feed()
    changed_last = sorted(rulings.newest(), key=lambda ruling: -ruling.current.at)
    feed = render_template(
        "desk/feed.xml",
        entries=[(claim_review.identifier(ruling), rulings.shown(ruling)) for ruling in changed_last],
        publisher=publishing.current().publisher,
        address=_address(),
    )
    return Response(feed, mimetype="application/atom+xml")
