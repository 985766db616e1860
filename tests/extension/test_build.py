import json
import zipfile
from pathlib import Path

from click.testing import CliRunner

from server.cli import main


def build(*arguments):
    return CliRunner().invoke(main, ["extension", *map(str, arguments)])


def test_it_writes_a_folder_and_a_zip_for_each_store(tmp_path):
    folder = Path(build().stdout.strip())
    assert folder.is_relative_to((tmp_path / "home").resolve())
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert manifest["permissions"] == ["alarms", "contextMenus", "storage"]
    assert set(manifest["background"]) == {"service_worker", "type"}
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    for browser, background in {"chromium": "service_worker", "firefox": "scripts"}.items():
        with zipfile.ZipFile(folder.with_name(f"factlight-{browser}.zip")) as archive:
            assert sorted(archive.namelist()) == sorted(files)
            assert set(json.loads(archive.read("manifest.json"))["background"]) == {background, "type"}


def test_it_replaces_its_own_copy_but_nobody_elses_files(tmp_path):
    assert build(tmp_path / "ours").exit_code == build(tmp_path / "ours").exit_code == 0
    theirs = tmp_path / "factlight" / "manifest.json"
    theirs.parent.mkdir()
    theirs.write_text("{}")
    refused = build(tmp_path)
    assert refused.exit_code != 0 and "holds other files" in refused.stderr
    assert theirs.read_text() == "{}"
