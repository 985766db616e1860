"""Writing the browser extension out: one folder that loads in either browser, and a zip for each store."""

import json
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click

from ml.errors import InputError
from server.settings import Settings

# A checkout and an installed wheel both keep `extension` beside `server`.
SOURCE = Path(__file__).parents[2] / "extension" / "src"
MANIFEST = "manifest.json"
# Each store objects to the other browser's keys.
FOREIGN_KEYS = {
    "chromium": {"browser_specific_settings", "scripts"},
    "firefox": {"minimum_chrome_version", "service_worker"},
}


@click.command()
@click.argument("destination", required=False, type=click.Path(file_okay=False, path_type=Path))
def command(destination: Path | None) -> None:
    """Write the browser extension, and print the folder to load.

    The folder and a zip for each store go in DESTINATION, by default "extension" in the home folder.
    """
    if destination is None:
        home = Settings.load().home
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        destination = home / "extension"
    try:
        folder = write_folder(destination.resolve() / "factlight")
        archives = [write_archive(folder, browser) for browser in FOREIGN_KEYS]
    except OSError as error:
        raise InputError(f"The extension cannot be written to {destination}: {error.strerror}.") from error
    click.echo(folder)
    click.echo(
        "Chrome, Edge, Brave: open chrome://extensions, turn on Developer mode, choose Load unpacked,"
        " and pick the folder above.\n"
        "Firefox: open about:debugging, choose This Firefox, then Load Temporary Add-on,"
        f" and pick {MANIFEST} in it.\n"
        f"For the stores: {' and '.join(map(str, archives))}",
        err=True,
    )


def write_folder(folder: Path) -> Path:
    """An earlier copy is overwritten in place, so that a browser keeps its settings. Nothing is deleted."""
    if folder.is_dir() and any(folder.iterdir()) and not _is_ours(folder):
        raise InputError(f"{folder} holds other files. Choose another destination.")
    for name in _file_names():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SOURCE / name, folder / name)
    manifest = json.loads((SOURCE / MANIFEST).read_bytes()) | {"version": version("factlight")}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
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
