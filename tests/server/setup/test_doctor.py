"""Each fault is planted in a sound install, and must be named."""

import sqlite3
import sys

import pytest

from server.doctor.checks import without_secrets
from tests.server.reading.site import Site
from tests.server.setup.newcomer import Newcomer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="would change the developer's own login")


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def doctor(tmp_path, site, monkeypatch):
    """Runs in this process, on an install that `setup` has made."""
    from click.testing import CliRunner

    from server.cli import main

    newcomer = Newcomer(tmp_path, site)
    for name, value in (newcomer.env | {"FACTLIGHT_HOME": str(newcomer.home)}).items():
        monkeypatch.setenv(name, value)
    steps = ["--only=ratings", "--only=autostart", "--only=extension"]
    assert CliRunner().invoke(main, ["setup", "--yes", *steps]).exit_code == 0

    def faults(*options):
        ended = CliRunner().invoke(main, ["doctor", *options], catch_exceptions=False)
        found = dict(
            line[7:].split(": ", 1) for line in ended.stdout.splitlines() if line.startswith("fault")
        )
        assert ended.exit_code == bool(found)
        return found

    faults.newcomer = newcomer
    return faults


def test_a_sound_install_passes_and_each_fault_of_its_own_is_named(doctor, site, monkeypatch):
    newcomer = doctor.newcomer
    assert doctor() == {}
    entry = newcomer.login_entry
    entry.write_text(
        entry.read_text(encoding="utf-8").replace(sys.executable, "/gone/python"), encoding="utf-8"
    )
    (newcomer.home / "extension" / "factlight" / "content" / "main.js").unlink()
    assert set(doctor()) == {"Login entry", "Extension"}

    with monkeypatch.context() as patch:
        patch.setenv("FACTLIGHT_PORT", site.url.rpartition(":")[2])
        assert "Another program" in doctor()["Port"]
        patch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
        assert "3.35" in doctor()["Database"]
        patch.setenv("FACTLIGHT_HOME", str(entry / "below a file"))
        assert "cannot be written to" in doctor()["Data folder"]
    with monkeypatch.context() as patch:
        patch.setattr("server.doctor.installation.active_detector", (entry / "model").read_bytes)
        assert "Model" in doctor()

    for file in newcomer.home.glob("factlight.db*"):
        file.unlink()
    (newcomer.home / "factlight.db").write_bytes(b"not a database" * 100)
    assert "not a database" in doctor()["Database"]


def test_online_names_the_service_whose_reply_no_longer_fits(doctor, site, monkeypatch):
    assert doctor("--online") == {}
    site.serve("/LIN", "<html>Moved</html>")
    assert set(doctor("--online")) == {"Lin et al."}
    doctor.newcomer.run("watch", "start")
    assert "Jetstream" in doctor("--online")


def test_the_report_holds_no_secret(tmp_path, monkeypatch):
    (file := tmp_path / "settings.env").write_text("FACTLIGHT_BLUESKY_APP_PASSWORD=sesame\n")
    monkeypatch.setenv("FACTLIGHT_X_BEARER_TOKEN", "opensesame2")
    said = without_secrets("sesame opensesame2 postgresql://ann:pw@db/x https://m.test/a?key=k1", file)
    assert said == "[hidden] [hidden] postgresql://db/x https://m.test/a"
