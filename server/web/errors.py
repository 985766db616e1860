"""Error replies: JSON of one shape for the API, and a page for a browser."""

import logging
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, make_response, redirect, render_template, request, url_for
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from ml.schema.inputs import MAX_BODY_BYTES
from ml.schema.validation import in_plain_words
from ml.support.errors import InputError
from server.database.connection import explain
from server.store.expected import Outdated
from server.web.security.origins import is_local_call

log = logging.getLogger(__name__)

_PAGE_TITLES = {403: "That is not allowed", 404: "There is no such page", 429: "Too many requests"}


class Fault(BaseModel):
    status: int
    code: str
    message: str


class ErrorReply(BaseModel):
    error: Fault


def wants_page() -> bool:
    return not request.path.startswith("/api/") and "text/html" in request.accept_mimetypes.values()


def _reply(status: int, message: str) -> AnyResponse:
    response: Response
    if not wants_page():
        fault = Fault(status=status, code=HTTPStatus(status).name.lower(), message=message)
        response = jsonify(ErrorReply(error=fault).model_dump())
    elif status == 401:
        # The two starting pages need no way back: signing in leads to one, which links to the other.
        is_inner_page = request.method == "GET" and request.path not in ("/", "/admin")
        return redirect(
            url_for("sign_in.form", next=request.full_path.rstrip("?") if is_inner_page else None)
        )
    else:
        title = _PAGE_TITLES.get(status, "That did not work")
        response = make_response(render_template("error.html", title=title, message=message))
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _invalid(error: HTTPError) -> AnyResponse:
    detail: dict[str, Any] = error.detail or {}
    faults = [
        f"{'the body' if name == '_schema' else name}: {in_plain_words(messages[0])}"
        for fields in detail.values()
        for name, messages in fields.items()
    ]
    return _reply(error.status_code, "; ".join(faults[:3]) or str(error.message))


def _refused(error: HTTPException) -> AnyResponse:
    limit = request.max_content_length or MAX_BODY_BYTES
    too_large = f"The request body is over the limit of {limit // 1_000_000} MB."
    response = _reply(error.code or 500, too_large if error.code == 413 else str(error.description))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _unavailable(error: Exception) -> AnyResponse:
    log.error("database unavailable", exc_info=error)
    # The cause can name a folder, which only this machine's user should see.
    cause = "The database is not available, or its disk is full"
    if isinstance(error, OperationalError) and is_local_call():
        cause = explain(error)
    return _reply(503, f"{cause.rstrip('.')}. Nothing was changed.")


def register(app: APIFlask) -> None:
    app.register_error_handler(HTTPError, _invalid)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(InputError, lambda error: _reply(422, str(error)))
    app.register_error_handler(Outdated, lambda error: _reply(409, str(error)))
    app.register_error_handler(OperationalError, _unavailable)
    app.register_error_handler(PoolTimeout, _unavailable)
