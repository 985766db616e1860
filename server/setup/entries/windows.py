"""Shortcuts in the user's Startup folder and Start menu."""

import os
from pathlib import Path
from subprocess import list2cmdline

from server.setup.entries.base import Entry, run_tool

# Paths reach the script as variables, so that no name can be read as code.
_OPEN = "$s = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SHORTCUT); "
_WRITE = "$s.TargetPath = $env:TARGET; $s.Arguments = $env:ARGUMENTS; $s.Save()"
_COMPARE = "($s.TargetPath -eq $env:TARGET) -and ($s.Arguments -eq $env:ARGUMENTS)"


class Shortcut(Entry):
    def __init__(self, name: str, command: list[str]) -> None:
        self.path = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", name)
        self.place = str(self.path)
        self.values = {"SHORTCUT": self.place, "TARGET": command[0], "ARGUMENTS": list2cmdline(command[1:])}

    def _run(self, script: str) -> str:
        shell = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _OPEN + script]
        return run_tool(*shell, env=os.environ | self.values)

    def exists(self) -> bool:
        return self.path.exists()

    def is_current(self) -> bool:
        return self.exists() and self._run(_COMPARE).strip() == "True"

    def install(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._run(_WRITE)

    def remove(self) -> None:
        self.path.unlink()


def login_entries(command: list[str]) -> list[Entry]:
    return [Shortcut("Startup/Factlight server.lnk", command)]


def menu_entry(command: list[str]) -> Entry:
    return Shortcut("Factlight.lnk", command)
