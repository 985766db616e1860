"""Writing the browser extension out: a folder for Chromium, and a zip for each browser."""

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
        "Choose Load Temporary Add-on, and pick factlight-firefox.zip, beside the folder.",
        "Firefox forgets an unsigned add-on when it closes, so load it again after a restart.",
    ],
}
_CONNECTED_FILE = "extension.connected"
# Each browser reports the other's keys as errors.
FOREIGN_KEYS = {
    "chromium": {"browser_specific_settings", "scripts"},
    "firefox": {"minimum_chrome_version", "service_worker"},
}


def folder_in(home: Path) -> Path:
    return home / "extension" / "factlight"


def archive_path(folder: Path, browser: str) -> Path:
    return folder.with_name(f"factlight-{browser}.zip")


def is_written(folder: Path) -> bool:
    """The folder holds this version's files, and the zip files are beside it."""
    return all(archive_path(folder, browser).is_file() for browser in FOREIGN_KEYS) and all(
        (folder / name).is_file() and (folder / name).read_bytes() == content
        for name, content in _files("chromium")
    )


def refresh(home: Path) -> None:
    """After an upgrade, so that reloading the extension in the browser is all that is left to do."""
    if _is_ours(folder := folder_in(home)) and not is_written(folder):
        write(folder)


def note_connection(home: Path, its_version: str) -> None:
    if connected_version(home) != its_version:
        with replacing(home / _CONNECTED_FILE) as draft:
            draft.write_text(its_version, encoding="utf-8")


def connected_version(home: Path) -> str | None:
    """Of the extension that called last."""
    file = home / _CONNECTED_FILE
    return file.read_text(encoding="utf-8") if file.exists() else None


def write(folder: Path) -> Path:
    write_folder(folder)
    for browser in FOREIGN_KEYS:
        write_archive(folder, browser)
    return folder


def write_folder(folder: Path) -> Path:
    """An earlier copy is overwritten in place, so that a browser keeps its settings. Nothing is deleted."""
    if folder.is_dir() and any(folder.iterdir()) and not _is_ours(folder):
        raise InputError(f"{folder} holds other files. Choose another destination.")
    for name, content in _files("chromium"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_archive(folder: Path, browser: str) -> Path:
    """Beside the folder."""
    path = archive_path(folder, browser)
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _files(browser):
            archive.writestr(name, content)
    return path


def _files(browser: str) -> Iterator[tuple[str, bytes]]:
    def without_foreign_keys(entries: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in entries.items() if key not in FOREIGN_KEYS[browser]}

    manifest = json.loads((SOURCE / MANIFEST).read_bytes(), object_hook=without_foreign_keys)
    yield MANIFEST, json.dumps(manifest | {"version": version("factlight")}, indent=2).encode()
    for path in sorted(SOURCE.rglob("[!.]*")):
        if path.is_file() and path.name != MANIFEST:
            yield path.relative_to(SOURCE).as_posix(), path.read_bytes()


def _is_ours(folder: Path) -> bool:
    manifest = folder / MANIFEST
    return manifest.is_file() and b'"name": "Factlight"' in manifest.read_bytes()
