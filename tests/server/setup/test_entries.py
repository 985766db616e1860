"""Each system's entries, read by that system's own tools where they run here."""

import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from server.setup.entries import linux, macos, windows


@pytest.fixture
def command(tmp_path, monkeypatch):
    """It writes its arguments to a file, and has awkward characters in every path."""
    home = tmp_path / "José Díaz"
    home.mkdir()
    for name, value in (("HOME", home), ("APPDATA", home), ("XDG_CONFIG_HOME", ""), ("XDG_DATA_HOME", "")):
        monkeypatch.setenv(name, str(value))
    (program := home / "my python").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > "{tmp_path}/arguments"\n')
    program.chmod(0o755)
    return [str(program), "--home", f'{home}/50% "of" $HOME\\x']


def needs(tool):
    return pytest.mark.skipif(sys.platform != "linux" or not shutil.which(tool), reason=f"needs {tool}")


@needs("systemd-analyze")
def test_systemd_accepts_the_unit(command, tmp_path):
    unit = linux.SystemdUnit(command)
    linux.FileEntry.install(unit)
    environment = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    verify = ["systemd-analyze", "--user", "verify", unit.path]
    ended = subprocess.run(verify, env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    Path(command[0]).unlink()
    assert command[0] in subprocess.run(verify, env=environment, capture_output=True, text=True).stderr


@needs("desktop-file-validate")
def test_the_xdg_entries_are_valid(command):
    for entry in (linux.login_entries(command)[1], linux.menu_entry(command)):
        entry.install()
        assert subprocess.check_output(["desktop-file-validate", entry.path]) == b""
        assert entry.is_current()
    assert not linux.menu_entry([*command, "more"]).is_current()


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_the_launchd_agent_and_the_app_hold_the_command(command, tmp_path):
    agent = plistlib.loads(macos.LaunchAgent(command).content)
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (command, True)
    app = macos.menu_entry(command)
    app.install()
    about = plistlib.loads((app.path.parents[1] / "Info.plist").read_bytes())
    subprocess.run(app.path.with_name(about["CFBundleExecutable"]), check=True)
    assert (tmp_path / "arguments").read_text(encoding="utf-8").splitlines() == command[1:]
    app.remove()
    assert not app.path.parents[2].exists()


def test_the_windows_shortcut_quotes_its_arguments(tmp_path, monkeypatch):
    monkeypatch.setenv("APPDATA", str(tmp_path / "José Díaz"))
    [entry] = windows.login_entries([sys.executable, "--home", r"C:\Users\José Díaz\data"])
    assert entry.values["ARGUMENTS"] == r'--home "C:\Users\José Díaz\data"'
    assert entry.path.parent.name == "Startup"
    if sys.platform == "win32":
        entry.install()
        assert entry.is_current()
