"""The page at /: check a link, a message, a text or a saved page."""

import mimetypes
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from apiflask import APIBlueprint
from flask import render_template, request
from werkzeug.utils import secure_filename

from ml.inputs.tables import parse_pasted, read_inputs
from ml.schema.inputs import MAX_HTML_CHARS
from ml.support.errors import InputError
from server.setup.status import setup_status
from server.web.security.access import requires
from server.web.security.origins import is_local_call

blueprint = APIBlueprint("home", __name__, enable_openapi=False)

_ONE_STORY = (".html", ".htm", ".xhtml", ".txt")
_MOST_ROWS = 50
_MANY = "For lists and tables, use “factlight desktop” or “factlight check”."

# Windows often registers .js as plain text, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")


@blueprint.get("/")
@requires("reader")
def page() -> str:
    local = is_local_call()
    missing = [step for step in setup_status(local).steps if step.missing]
    return render_template("home.html", missing=missing, local=local)


@blueprint.post("/read")
@requires("reader")
def read() -> dict[str, Any]:
    """A file (with `name`) or pasted text as the body of a batch check, read as the command line reads it."""
    if len(request.get_data()) > MAX_HTML_CHARS:
        raise InputError(f"This is larger than {MAX_HTML_CHARS // 1_000_000} MB, which no article is.")
    if name := request.args.get("name"):
        stem, suffix = secure_filename(Path(name).stem)[:100], Path(name).suffix.lower()
        if suffix not in _ONE_STORY:
            raise InputError(f"{name} is not a saved page (.html) or a .txt file. Paste its text. {_MANY}")
        with TemporaryDirectory() as folder:
            (path := Path(folder, f"{stem or 'file'}{suffix}")).write_bytes(request.get_data())
            rows = list(islice(read_inputs(path), _MOST_ROWS + 1))
    else:
        rows = parse_pasted(request.get_data(as_text=True))
    if not rows:
        is_empty = not request.get_data().strip()
        raise InputError("Paste a link or an article first." if is_empty else "This holds no link or claim.")
    if len(rows) > _MOST_ROWS:
        raise InputError(f"This page checks at most {_MOST_ROWS} links at a time. {_MANY}")
    faults = [row.error for row in rows if row.error]
    if len(faults) == len(rows):
        raise InputError(faults[0])
    return {"articles": [row.article for row in rows if not row.error], "left_out": faults}
