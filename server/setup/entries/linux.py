"""A systemd user unit, or an XDG entry where systemd is not running."""

import re
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from server.setup.entries.base import Entry, FileEntry, run_tool, succeeds

_UNIT = "factlight.service"
_ICON = Path(__file__).parents[2] / "web" / "static" / "icon.svg"


class SystemdUnit(FileEntry):
    starts_at_once = True

    def __init__(self, command: list[str]) -> None:
        escaped = (re.sub(r"([%$])", r"\1\1", re.sub(r'(["\\])', r"\\\1", word)) for word in command)
        line = " ".join(f'"{word}"' for word in escaped)
        unit = (
            "[Unit]\nDescription=Factlight's server\n\n"
            f"[Service]\nExecStart={line}\nRestart=on-failure\nRestartSec=30\n\n"
            "[Install]\nWantedBy=default.target\n"
        )
        super().__init__(user_config_path() / "systemd" / "user" / _UNIT, unit.encode())
        self._enabled = self.path.parent / "default.target.wants" / _UNIT

    def works_here(self) -> bool:
        return succeeds("systemctl", "--user", "show-environment")

    def is_current(self) -> bool:
        return super().is_current() and self._enabled.exists()

    def install(self) -> None:
        super().install()
        run_tool("systemctl", "--user", "daemon-reload")
        run_tool("systemctl", "--user", "enable", _UNIT)
        run_tool("systemctl", "--user", "restart", _UNIT)

    def remove(self) -> None:
        succeeds("systemctl", "--user", "stop", _UNIT)
        self._enabled.unlink(missing_ok=True)
        super().remove()


def _desktop_entry(command: list[str], *lines: str) -> bytes:
    # The format escapes twice: once for the command line, and once for the file.
    escaped = (re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\") for word in command)
    line = " ".join(f'"{word}"' for word in escaped).replace("%", "%%")
    head = ["[Desktop Entry]", "Type=Application", f"Exec={line}", f"Icon={_ICON}", "Terminal=false"]
    return "\n".join([*head, *lines, ""]).encode()


def login_entries(command: list[str]) -> list[Entry]:
    xdg = _desktop_entry(command, "Name=Factlight's server", "NoDisplay=true")
    return [SystemdUnit(command), FileEntry(user_config_path() / "autostart" / "factlight.desktop", xdg)]


def menu_entry(command: list[str]) -> Entry:
    entry = _desktop_entry(command, "Name=Factlight", "Comment=Check news in batches", "Categories=Office;")
    return FileEntry(user_data_path() / "applications" / "factlight.desktop", entry)
