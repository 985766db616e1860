"""A launchd agent, and an app in the user's Applications folder."""

import plistlib
import shlex
import shutil
from pathlib import Path

from server.setup.entries.base import Entry, FileEntry, run_tool, succeeds

_LABEL = "org.factlight.server"


class LaunchAgent(FileEntry):
    starts_at_once = True

    def __init__(self, command: list[str]) -> None:
        agent = {
            "Label": _LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 30,
        }
        super().__init__(Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist", plistlib.dumps(agent))

    def install(self) -> None:
        succeeds("launchctl", "unload", self.place)  # an earlier one, if there is any
        super().install()
        run_tool("launchctl", "load", "-w", self.place)

    def remove(self) -> None:
        succeeds("launchctl", "unload", self.place)
        super().remove()


class AppBundle(FileEntry):
    def __init__(self, command: list[str]) -> None:
        self._bundle = Path.home() / "Applications" / "Factlight.app"
        script = f"#!/bin/sh\nexec {shlex.join(command)}\n"
        super().__init__(self._bundle / "Contents" / "MacOS" / "factlight", script.encode(), 0o755)
        self.place = str(self._bundle)

    def install(self) -> None:
        super().install()
        about = {
            "CFBundleName": "Factlight",
            "CFBundleIdentifier": "org.factlight.desktop",
            "CFBundleExecutable": self.path.name,
            "CFBundlePackageType": "APPL",
        }
        FileEntry(self._bundle / "Contents" / "Info.plist", plistlib.dumps(about)).install()

    def remove(self) -> None:
        shutil.rmtree(self._bundle)


def login_entries(command: list[str]) -> list[Entry]:
    return [LaunchAgent(command)]


def menu_entry(command: list[str]) -> Entry:
    return AppBundle(command)
