"""Keeping other web pages away from a server that trusts this machine."""

from urllib.parse import urlsplit

from flask import Response, abort, request

from server.settings import current_settings, is_loopback

_EXTENSIONS = ("chrome-extension://", "moz-extension://")
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
)


def is_local_call() -> bool:
    """A proxy's callers are not on this machine, even when nobody set a public URL."""
    return current_settings().is_local and not any(name in request.headers for name in _PROXY_HEADERS)


def refuse_foreign() -> None:
    settings = current_settings()
    public = urlsplit(str(settings.public_url or ""))
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        host = ""
    # Bound to a network with no public URL, the server has names that we cannot know, and tokens guard it.
    knows_its_names = settings.public_url or is_loopback(settings.host)
    if knows_its_names and not is_loopback(host) and host != public.hostname:
        abort(
            403, "This server does not answer to that Host. Set FACTLIGHT_PUBLIC_URL to serve under a name."
        )
    origin = request.headers.get("Origin")
    own = [f"http://{request.host}", f"https://{request.host}"]
    own += [f"{public.scheme}://{public.netloc}"] if settings.public_url else []
    if origin is not None and origin not in own and not origin.startswith(_EXTENSIONS):
        abort(403, "Calls from another web page's Origin are refused.")


def add_security_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
