"""Signing a browser in, with the one-time link that `serve` prints or with a token."""

from apiflask import APIBlueprint
from flask import redirect, render_template, request
from werkzeug.wrappers import Response

from server.database.tables.tokens import Token
from server.settings import current_settings
from server.web.security import tokens
from server.web.security.access import requires, session_cookie

blueprint = APIBlueprint("sign_in", __name__, enable_openapi=False)


def _start_session(token: Token | None, fault: str) -> Response | tuple[str, int]:
    if token is None:
        return render_template("sign_in.html", fault=fault), 401
    public_url = current_settings().public_url
    response = redirect("/", 303)
    response.set_cookie(
        session_cookie(),
        tokens.new_browser_key(token, "session"),
        max_age=tokens.LIFETIMES["session"],
        httponly=True,
        samesite="Lax",
        secure=public_url is not None and public_url.scheme == "https",
    )
    return response


@blueprint.get("/sign-in")
@requires("anyone", per_minute=60)
def form() -> Response | tuple[str, int]:
    if link := request.args.get("link"):
        return _start_session(
            tokens.spend_browser_key(link, "link"), "That link was used before or has expired."
        )
    return render_template("sign_in.html"), 200


@blueprint.post("/sign-in")
@requires("anyone", per_minute=60)
def with_token() -> Response | tuple[str, int]:
    token = tokens.find(request.form.get("token", "").strip())
    return _start_session(token, "That token is unknown or was revoked.")


@blueprint.post("/sign-out")
@requires("reader")
def sign_out() -> Response:
    tokens.spend_browser_key(request.cookies.get(session_cookie(), ""), "session")
    response = redirect("/", 303)
    response.delete_cookie(session_cookie())
    return response
