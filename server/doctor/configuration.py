"""The settings: whether they can be read, and keeping their secrets out of the report."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from dotenv.parser import Binding, parse_stream
from flask import Flask

from ml.support.errors import InputError
from server.collectors.settings import CollectorSettings, load_settings
from server.doctor.checks import NotInUse
from server.evidence.downloads.feeds import Addresses
from server.evidence.factchecks.publishers import PublisherSettings
from server.evidence.news.settings import NewsSettings
from server.settings import SETTINGS_FILE, Settings
from server.tipline.settings import TelegramSettings
from server.watch.settings import WatchSettings, watch_settings

_KINDS = (
    Settings,
    CollectorSettings,
    WatchSettings,
    Addresses,
    PublisherSettings,
    NewsSettings,
    TelegramSettings,
)
_SECRET_NAME = re.compile(r"FACTLIGHT_\w*(?:TOKEN|PASSWORD|SECRET|KEY|WEBHOOK|HANDLE)\w*", re.IGNORECASE)
_SECRET_PART_OF_ADDRESS = re.compile(r"(?<=://)[^/\s]*@|\?\S+")
_PASSWORD_IN_ADDRESS = re.compile(r"://[^:\s]*:(\S+)@")
_SHORTEST_SECRET = 4  # hiding less would only garble the words around it


def _lines(file: Path) -> list[Binding]:
    with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as stream:
        return list(parse_stream(stream))
    return []


def _number(line: Binding) -> int:
    """The parser counts from the blank lines above."""
    text = line.original.string
    return line.original.line + text[: len(text) - len(text.lstrip())].count("\n")


def check_settings(settings: Settings) -> str:
    """A line is named by its number alone, since even its first word may be a pasted secret."""
    file = settings.home / SETTINGS_FILE
    lines = _lines(file)
    if broken := [line for line in lines if line.error or (line.key and line.value is None)]:
        raise InputError(f"Line {_number(broken[0])} of {file} is not NAME=value, so it is ignored.")
    load_settings(settings.home)
    app = Flask("server")
    app.config["SETTINGS"] = settings
    with app.app_context():
        watch_settings()
        TelegramSettings.load()
    has_secret = any(line.value and _SECRET_NAME.fullmatch(line.key or "") for line in lines)
    if has_secret and is_open_to_others(file):
        raise InputError(f"Other users can read {file}. Run chmod 600 on it.")
    known = {f"FACTLIGHT_{name.upper()}" for kind in _KINDS for name in kind.model_fields}
    ours = (line for line in lines if (line.key or "").upper().startswith("FACTLIGHT_"))
    if unknown := [line for line in ours if (line.key or "").upper() not in known]:
        raise NotInUse(f"Line {_number(unknown[0])} of {file} names no setting. Check its spelling.")
    return "They can be read."


def is_open_to_others(file: Path) -> bool:
    if os.name != "posix" or not file.exists():
        return False
    return bool(file.stat().st_mode & file.parent.stat().st_mode & 0o044)


def _secrets(settings_file: Path | None) -> Iterator[str]:
    saved = [(line.key or "", line.value or "") for line in _lines(settings_file)] if settings_file else []
    for name, value in (*os.environ.items(), *saved):
        if _SECRET_NAME.fullmatch(name):
            yield value
        elif name.upper().startswith("FACTLIGHT_"):
            # A library takes the end of a password with an @ in it for the host, and quotes that.
            for password in _PASSWORD_IN_ADDRESS.findall(value):
                yield from (password, unquote(password), *re.split("[@/:]", password))


def without_secrets(message: str, settings_file: Path | None) -> str:
    message = _SECRET_PART_OF_ADDRESS.sub("", message)
    for secret in sorted(_secrets(settings_file), key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            message = message.replace(secret, "[hidden]")
    return message.replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
