"""The page at /setup: what is still missing, each with its button."""

from apiflask import APIBlueprint
from flask import render_template

from server.settings import current_settings
from server.setup import extension
from server.setup.status import setup_status
from server.web.security.access import requires
from server.web.security.origins import is_local_call

blueprint = APIBlueprint("setup_page", __name__, enable_openapi=False)


@blueprint.get("/setup")
@requires("reader")
def page() -> str:
    local, folder = is_local_call(), extension.folder_in(current_settings().home)
    return render_template(
        "setup.html",
        local=local,
        steps=setup_status(local).steps,
        folder=folder if local and extension.is_written(folder) else None,
        firefox_archive=extension.archive_path(folder, "firefox"),
        browser_steps=extension.BROWSER_STEPS,
    )
