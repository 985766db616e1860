"""The check page at /."""

import mimetypes

from apiflask import APIBlueprint
from flask import render_template

from ml.schema.parts import MAX_UPLOAD_BYTES
from server.setup.status import setup_status
from server.web.security.access import requires
from server.web.security.origins import is_local_call

blueprint = APIBlueprint("home", __name__, enable_openapi=False)

# Windows often registers .js as plain text, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")


@blueprint.get("/")
@requires("reader")
def page() -> str:
    local = is_local_call()
    missing = [step for step in setup_status(local).steps if step.missing]
    return render_template("home.html", missing=missing, local=local, max_bytes=MAX_UPLOAD_BYTES)
