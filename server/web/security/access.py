"""Each route declares its role; one hook checks the caller, the role and the rate."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from flask import abort, current_app, g, request
from limits import RateLimitItemPerMinute
from werkzeug.exceptions import TooManyRequests

from server.settings import current_settings
from server.store.keys import digest
from server.web.security import tokens
from server.web.security.origins import is_local_call
from server.web.security.tokens import ROLES, Role

View = TypeVar("View", bound=Callable[..., object])

REVOKED = "Your token was revoked, so you are signed out."
_RANKS: dict[str, int] = {role: rank for rank, role in enumerate(ROLES)}


@dataclass(frozen=True)
class Access:
    role: Role | Literal["anyone"]
    per_minute: int | None = None


@dataclass(frozen=True)
class Caller:
    name: str
    role: str | None
    token_id: int | None = None

    def may(self, role: str) -> bool:
        return role == "anyone" or _RANKS.get(self.role or "", -1) >= _RANKS[role]


def requires(role: Role | Literal["anyone"], per_minute: int | None = None) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.access = Access(role, per_minute)  # type: ignore[attr-defined]
        return view

    return declare


def access_of(endpoint: str) -> Access | None:
    return getattr(current_app.view_functions[endpoint], "access", None)


def caller() -> Caller:
    found: Caller = g.get("caller", Caller("anonymous", None))
    return found


def session_cookie() -> str:
    """Browsers share cookies between ports, so two servers on one machine need two names."""
    return f"factlight_{request.host.rpartition(':')[2] if ':' in request.host else 'session'}"


def session_was_revoked() -> bool:
    cookie = request.cookies.get(session_cookie())
    return cookie is not None and tokens.was_revoked(cookie)


def csrf_token() -> str:
    cookie = request.cookies.get(session_cookie())
    return digest(f"csrf:{cookie}") if cookie else ""


def _passes_csrf() -> bool:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return True
    sent = request.headers.get("X-CSRF-Token")
    if sent is None and not request.path.startswith("/api/"):
        sent = request.form.get("csrf_token")
    return hmac.compare_digest((sent or "").encode(), csrf_token().encode())


def _identify() -> Caller:
    token = None
    if header := request.headers.get("Authorization", "").strip():
        scheme, _, secret = header.partition(" ")
        token = tokens.find(secret.strip()) if scheme.lower() == "bearer" else None
        if token is None:
            return Caller("anonymous", None)
    elif (cookie := request.cookies.get(session_cookie())) and _passes_csrf():
        token = tokens.find_by_browser_key(cookie, "session")
    if token:
        return Caller(token.name, token.role, token.id)
    return Caller("anonymous", "reader" if is_local_call() else None)


def _limit(per_minute: int, scope: str) -> None:
    who = f"token {caller().token_id}" if caller().token_id else f"address {request.remote_addr}"
    if not current_app.extensions["limiter"].hit(RateLimitItemPerMinute(per_minute), scope, who):
        raise TooManyRequests(
            f"More than {per_minute} such requests in a minute. Try again soon.", retry_after=60
        )


def authorize() -> None:
    if request.endpoint in (None, "static"):
        return
    access = access_of(request.endpoint or "")
    if access is None:
        abort(403, "This route declares no role, so nobody may call it.")
    g.caller = _identify()
    _limit(current_settings().requests_per_minute, "all")
    if not caller().may(access.role):
        refuse(access.role)
    if access.per_minute:
        _limit(access.per_minute, request.endpoint or "")


def refuse(role: str) -> None:
    if caller().token_id:
        abort(403, f"This needs the {role} role; your token has the {caller().role} role.")
    if "Authorization" in request.headers:
        abort(401, "The token is unknown or was revoked.")
    if session_was_revoked():
        abort(401, REVOKED)
    abort(
        401, f"This needs a token with the {role} role. Make one with: factlight token create --role {role}"
    )
