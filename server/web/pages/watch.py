"""The page at /watch, and its alerts as a feed."""

from apiflask import APIBlueprint
from flask import Response, render_template, request

from server.settings import current_settings
from server.web.security.access import requires

blueprint = APIBlueprint("watch_page", __name__, enable_openapi=False)


@blueprint.get("/watch")
@requires("reader")
def page() -> str:
    return render_template("watch.html")


@blueprint.get("/watch/alerts.atom")
@requires("reader")
def alerts() -> Response:
    from server.watch.alerts import atom_feed

    address = str(current_settings().public_url or request.host_url).rstrip("/")
    return Response(atom_feed(f"{address}/watch"), mimetype="application/atom+xml")
