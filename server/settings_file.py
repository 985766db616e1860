"""Writing to the home folder's settings file."""

from collections.abc import Mapping
from pathlib import Path

from dotenv import set_key

from server.settings import SETTINGS_FILE


def write_settings(home: Path, values: Mapping[str, str]) -> None:
    """By field name, to a file that only its owner can read. An empty value unsets one."""
    path = home / SETTINGS_FILE
    path.touch(mode=0o600)
    path.chmod(0o600)
    for name, value in values.items():
        set_key(path, f"FACTLIGHT_{name.upper()}", value.strip())
