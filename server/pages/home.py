"""The page at /: check one link, text or saved page."""

import mimetypes

from apiflask import APIBlueprint
from flask import render_template

from server.ratings.status import evidence_status
from server.security.access import requires

blueprint = APIBlueprint("home", __name__, enable_openapi=False)

# Windows often registers .js as plain text, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")


@blueprint.get("/")
@requires("reader")
def page() -> str:
    return render_template("home.html", has_ratings=any(rated.imported for rated in evidence_status().lists))
