"""Writing the browser extension out: one folder that loads in either browser, and a zip for each store."""

import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ml.support.errors import InputError
from ml.support.files import replacing

# A checkout and an installed wheel both keep `extension` beside `server`.
SOURCE = Path(__file__).parents[2] / "extension" / "src"
MANIFEST = "manifest.json"
BROWSER_STEPS = {
    "Chrome, Edge or Brave": [
        "Open chrome://extensions.",
        "Turn on Developer mode.",
        "Choose Load unpacked, and pick the folder.",
    ],
    "Firefox": [
        "Open about:debugging, and choose This Firefox.",
        f"Choose Load Temporary Add-on, and pick {MANIFEST} in the folder.",
        "Firefox forgets an unsigned add-on when it closes, so load it again after a restart.",
    ],
}
_CONNECTED_FILE = "extension.connected"
# Each store objects to the other browser's keys.
FOREIGN_KEYS = {
    "chromium": {"browser_specific_settings", "scripts"},
    "firefox": {"minimum_chrome_version", "service_worker"},
}


def folder_in(home: Path) -> Path:
    return home / "extension" / "factlight"


def is_written(folder: Path) -> bool:
    """The folder holds this version's files."""
    return all(
        (folder / name).is_file() and (folder / name).read_bytes() == content for name, content in _files()
    )


def refresh(home: Path) -> None:
    """After an upgrade, so that reloading the extension in the browser is all that is left to do."""
    if _is_ours(folder := folder_in(home)) and not is_written(folder):
        write_folder(folder)


def note_connection(home: Path, its_version: str) -> None:
    if connected_version(home) != its_version:
        with replacing(home / _CONNECTED_FILE) as draft:
            draft.write_text(its_version, encoding="utf-8")


def connected_version(home: Path) -> str | None:
    """Of the extension that called last."""
    file = home / _CONNECTED_FILE
    return file.read_text(encoding="utf-8") if file.exists() else None


def _files() -> Iterator[tuple[str, bytes]]:
    manifest = json.loads((SOURCE / MANIFEST).read_bytes()) | {"version": version("factlight")}
    yield MANIFEST, json.dumps(manifest, indent=2).encode()
    yield from ((name, (SOURCE / name).read_bytes()) for name in _file_names() if name != MANIFEST)


def write_folder(folder: Path) -> Path:
    """An earlier copy is overwritten in place, so that a browser keeps its settings. Nothing is deleted."""
    if folder.is_dir() and any(folder.iterdir()) and not _is_ours(folder):
        raise InputError(f"{folder} holds other files. Choose another destination.")
    for name, content in _files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_archive(folder: Path, browser: str) -> Path:
    def without_foreign_keys(entries: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in entries.items() if key not in FOREIGN_KEYS[browser]}

    manifest = json.loads((folder / MANIFEST).read_bytes(), object_hook=without_foreign_keys)
    path = folder.with_name(f"factlight-{browser}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
        for name in _file_names():
            if name != MANIFEST:
                archive.write(folder / name, name)
    return path


def _file_names() -> list[str]:
    return sorted(path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("[!.]*") if path.is_file())


def _is_ours(folder: Path) -> bool:
    manifest = folder / MANIFEST
    return manifest.is_file() and b'"name": "Factlight"' in manifest.read_bytes()
