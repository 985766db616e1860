"""The entries that start the server at login and put the desktop app in the menu, on each system."""

import os
import sys
from pathlib import Path

from dotenv import dotenv_values

from ml.support.errors import InputError, has_extra
from server.settings import SETTINGS_FILE, Settings
from server.setup.entries import linux, macos, windows
from server.setup.entries.base import Entry

_SYSTEM = {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def _command(settings: Settings, *arguments: str) -> list[str]:
    """A login has none of the shell's variables, so the command names the data folder itself."""
    windowless = Path(sys.executable).with_name("pythonw.exe")
    python = str(windowless) if os.name == "nt" and windowless.exists() else sys.executable
    return [python, "-P", "-m", "server", "--home", str(settings.home), *arguments]


def _saved(settings: Settings, name: str) -> str:
    """What a setting will be at login."""
    saved = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    return str(saved.get(f"FACTLIGHT_{name.upper()}") or Settings.model_fields[name].default or "")


def _terminal_only(settings: Settings) -> list[str]:
    """The entry's command carries the data folder and the port, and no other variable."""
    saved = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    names = {name for name in os.environ if name.startswith("FACTLIGHT_")} - {
        "FACTLIGHT_HOME",
        "FACTLIGHT_PORT",
    }
    return sorted(name for name in names if os.environ[name] != saved.get(name))


def server_command(settings: Settings) -> list[str]:
    port = [] if _saved(settings, "port") == str(settings.port) else ["--port", str(settings.port)]
    return _command(settings, "serve", "--background", *port)


def login_entry(settings: Settings) -> Entry:
    """The one that is installed, or else the one that suits this system."""
    entries: list[Entry] = _SYSTEM.login_entries(server_command(settings))
    return next((e for e in entries if e.exists()), None) or next(e for e in entries if e.works_here())


def menu_entry(settings: Settings) -> Entry:
    entry: Entry = _SYSTEM.menu_entry(_command(settings, "desktop"))
    return entry


def wanted_entries(settings: Settings) -> list[Entry]:
    return [login_entry(settings), *([menu_entry(settings)] if has_extra("desktop") else [])]


def install(settings: Settings) -> str:
    if _saved(settings, "database_url") != (settings.database_url or ""):
        raise InputError(
            "FACTLIGHT_DATABASE_URL is set in this terminal only, so a server started at login would open "
            f"another database. Put it in {settings.home / SETTINGS_FILE}."
        )
    missing = [entry for entry in wanted_entries(settings) if not entry.is_current()]
    for entry in missing:
        entry.install()
    done = f"Wrote {' and '.join(entry.place for entry in missing)}."
    if unsaved := _terminal_only(settings):
        file = settings.home / SETTINGS_FILE
        done += f" A login will not see this terminal's {', '.join(unsaved)}. Keep settings in {file}."
    return done


def remove(settings: Settings) -> list[str]:
    """Returns the places that were cleared."""
    entries = [*_SYSTEM.login_entries(server_command(settings)), menu_entry(settings)]
    found = [entry for entry in entries if entry.exists()]
    for entry in found:
        entry.remove()
    return [entry.place for entry in found]
