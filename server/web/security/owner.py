"""Signing in the owner of a personal install. Anyone may ask, but only the owner's browser gets a link."""

import os
import sys
import webbrowser
from html import escape
from threading import Thread
from urllib.parse import urlencode

from ml.support.errors import InputError
from ml.support.files import replacing
from server.settings import current_settings
from server.web.security import tokens

_OPENED_LINK_SECONDS = 300


def sign_in_link(port: int, page: str | None = None, lifetime: int | None = None) -> str:
    """It names the address that the server holds. At any other, another user could be listening."""
    settings = current_settings()
    if not settings.is_local:
        raise InputError("A team's server has no owner. Make a token: factlight token create --role admin")
    key = tokens.new_browser_key(tokens.owner(settings.owner_token_file), "link", lifetime)
    host = "127.0.0.1" if settings.host == "localhost" else settings.host
    query = urlencode({"link": key} | ({"next": page} if page else {}))
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/sign-in?{query}"


def has_screen() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))


def open_browser(port: int, page: str) -> None:
    """Opens a page, signed in, in the browser of the user who runs the server."""
    if not has_screen():
        raise InputError("Factlight cannot open a browser here. Run this in a terminal: factlight sign-in")
    link = escape(sign_in_link(port, page, _OPENED_LINK_SECONDS))
    # Other users can read a browser's command line, so the link travels in a private file.
    file = current_settings().home / "sign-in.html"
    with replacing(file, mode=0o600) as draft:
        page = (
            f'<!doctype html><meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Sign in</a>'
        )
        draft.write_text(page, encoding="utf-8")
    Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()  # it may wait for the browser
