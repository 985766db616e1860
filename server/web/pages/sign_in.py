"""Signing a browser in, with a one-time link or with a token."""

import re

from apiflask import APIBlueprint
from flask import abort, redirect, render_template, request
from werkzeug.wrappers import Response

from server.database.tables.tokens import Token
from server.settings import current_settings
from server.web.errors import wants_page
from server.web.security import owner, tokens
from server.web.security.access import REVOKED, caller, requires, session_cookie, session_was_revoked
from server.web.security.origins import is_local_call

blueprint = APIBlueprint("sign_in", __name__, enable_openapi=False)

_OWN_PAGE = re.compile(r"/(?!/)[\w/?#=&%+.:@~-]{0,2000}", re.ASCII)


def _next_page() -> str | None:
    page = request.args.get("next", "")
    return page if _OWN_PAGE.fullmatch(page) else None


def _form(fault: str | None = None, opened: bool = False) -> str:
    return render_template(
        "sign_in.html",
        fault=fault,
        opened=opened,
        local=is_local_call(),
        has_screen=owner.has_screen(),
        next=_next_page(),
    )


def _start_session(token: Token | None, fault: str) -> Response | tuple[str, int]:
    if token is None:
        return _form(fault), 401
    public_url = current_settings().public_url
    response = redirect(_next_page() or "/", 303)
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
    link = request.args.get("link")
    token = tokens.spend_browser_key(link, "link") if link else None
    if token is None and caller().may("admin") and (link or _next_page()):
        return redirect(_next_page() or "/")
    if link:
        return _start_session(token, "That link was used before or has expired.")
    return _form(REVOKED if session_was_revoked() else None), 200


@blueprint.post("/sign-in")
@requires("anyone", per_minute=60)
def with_token() -> Response | tuple[str, int]:
    token = tokens.find(request.form.get("token", "").strip())
    return _start_session(token, "That token is unknown or was revoked.")


@blueprint.post("/sign-in/owner")
@requires("anyone", per_minute=6)
def as_owner() -> tuple[str, int]:
    """Opens `next` in the owner's own browser. The reply holds nothing secret."""
    if not is_local_call():
        abort(403, "Only the machine that runs Factlight can ask for this. Sign in with a token.")
    if wants_page() and not owner.has_screen():
        return _form(), 200
    owner.open_browser(int(request.environ["SERVER_PORT"]), _next_page() or "/admin")
    return (_form(opened=True), 200) if wants_page() else ("", 204)


@blueprint.post("/sign-out")
@requires("reader")
def sign_out() -> Response:
    tokens.spend_browser_key(request.cookies.get(session_cookie(), ""), "session")
    response = redirect("/", 303)
    response.delete_cookie(session_cookie())
    return response
