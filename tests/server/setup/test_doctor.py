"""Each fault is planted in a sound install, and must be named."""

import gzip
import json
import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from email.utils import formatdate
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from flask import Flask
from huggingface_hub import constants as hub

from ml.text.model import SHIPPED, is_whole
from server.cli import main
from server.database.connection import db
from server.database.schema import migrate, revision_of
from server.doctor.configuration import without_secrets
from server.home import attach
from server.settings import Settings
from server.watch.sources import jetstream
from tests.bot_api import TOKEN, BotApi
from tests.jetstream import POST, Jetstream, post_record
from tests.server.collectors.fakes import FakeBluesky, FakeMastodon, FakeX
from tests.server.collectors.fakes.platform import SECRET
from tests.server.reading.site import Site
from tests.server.setup.newcomer import CHECK, Newcomer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="would change the developer's own login")


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def doctor(tmp_path, site, monkeypatch):
    """Runs in this process, on an install that `setup` has made."""
    newcomer = Newcomer(tmp_path, site)
    for name, value in (newcomer.env | {"FACTLIGHT_HOME": str(newcomer.home)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(hub, "HF_HUB_OFFLINE", True)
    assert CliRunner().invoke(main, ["setup", "--yes"]).exit_code == 0

    def faults(*options):
        ended = CliRunner().invoke(main, ["doctor", *options], catch_exceptions=False)
        found = dict(
            line[7:].split(": ", 1) for line in ended.stdout.splitlines() if line.startswith("fault")
        )
        assert ended.exit_code == bool(found)
        faults.printed = ended.output
        return found

    faults.newcomer, faults.run = newcomer, partial(CliRunner().invoke, main)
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
        for file in shutil.copytree(SHIPPED, model := newcomer.user / "model").glob("*.safetensors"):
            file.write_bytes(file.read_bytes()[:-1000] + bytes(1000))  # it still loads
        patch.setattr("server.doctor.installation.is_whole", partial(is_whole, model))
        assert "shipped model is damaged" in doctor()["Model"]
    with closing(sqlite3.connect(newcomer.home / "factlight.db")) as database, database:
        database.execute(
            "UPDATE editions SET content = x'00', name = name || '2' WHERE name LIKE 'index/checks/%'"
        )
    assert "damaged" in doctor()["Fact-checks"]

    for file in newcomer.home.glob("factlight.db*"):
        file.unlink()
    (newcomer.home / "factlight.db").write_bytes(b"not a database" * 100)
    assert "not a database" in doctor()["Database"]


def test_online_asks_each_service_in_use_and_names_those_that_no_longer_fit(doctor, site, monkeypatch):
    page = site.serve("/check", f'<script type="application/ld+json">{json.dumps(CHECK)}</script>')
    feed = site.serve(
        "/feed", f'<rss version="2.0"><channel><item><link>{page}</link></item></channel></rss>'
    )
    with ExitStack() as stack:
        kinds = (FakeBluesky, FakeMastodon, FakeX, Jetstream)
        bluesky, mastodon, x, stream = fakes = [stack.enter_context(kind()) for kind in kinds]
        for env in (*(fake.env for fake in fakes), {"FACTLIGHT_FACTCHECK_FEEDS": feed}):
            for name, value in env.items():
                monkeypatch.setenv(name, value)
        monkeypatch.setenv("FACTLIGHT_TELEGRAM_URL", stack.enter_context(BotApi()).url)
        monkeypatch.setenv("FACTLIGHT_TELEGRAM_TOKEN", TOKEN)
        monkeypatch.setattr(jetstream, "probe", partial(probe_while_posting, jetstream.probe, stream))
        doctor.run(["watch", "start"])
        monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
        doctor.run(["watch", "add", f"feed:{feed}"])
        assert (doctor("--online"), x.requests) == ({}, [])
        assert "add --paid" in doctor.printed
        assert "ok     Telegram" in doctor.printed
        with monkeypatch.context() as patch:
            patch.setenv("FACTLIGHT_MODEL_CACHE", str(doctor.newcomer.user / "no models"))
            assert set(doctor("--online")) == {"Model hub"}
        assert (doctor("--paid"), len(x.requests)) == ({}, 1)

        for path in ("/LIN", "/CRED1", "/CLAIMREVIEW", "/feed"):
            site.serve(path, "<html>Moved</html>")
        bluesky.fail("getAuthorFeed", 200, body={"feed": [{"item": {}}]})
        bluesky.fail("getBacklinks", 200, body={})
        mastodon.fail("search", 200, body={})
        x.fail("users", 401)
        stream.is_down = True
        monkeypatch.setenv("FACTLIGHT_TELEGRAM_TOKEN", "77:revoked-token")
        lists = {"Lin et al.", "CRED-1", "Fact-check feed", "127.0.0.1"}
        assert set(doctor("--paid")) == lists | {
            "Jetstream",
            "Watch's feed at 127.0.0.1",
            "The backlink index",
            "Bluesky",
            "Mastodon",
            "X",
            "Telegram",
        }
        assert SECRET not in doctor.printed and "revoked-token" not in doctor.printed


def test_the_news_step_follows_the_feeds_and_online_tries_each(doctor, site, monkeypatch):
    item = "<title>The council opens the new weir</title><link>https://example.org/weir</link>"
    item += f"<pubDate>{formatdate()}</pubDate>"
    feeds = [
        site.serve(f"/{n}", f'<rss version="2.0"><channel><item>{item}</item></channel></rss>') for n in "ab"
    ]
    monkeypatch.setenv("FACTLIGHT_NEWS_FEEDS", " ".join(feeds))
    monkeypatch.setenv("FACTLIGHT_ALLOW_LOOPBACK_FETCH", "1")
    assert doctor() == {} and "--only news" in doctor.printed
    assert "Read 2 of 2 news feeds" in doctor.run(["setup", "--yes"]).output
    site.serve("/b", "<html>Moved</html>")
    assert [name for name in doctor("--online") if "News" in name] == ["News feed 2, 127.0.0.1"]
    assert "Recent news: It has 1 report from 1 outlet" in doctor.printed


def probe_while_posting(probe, stream, url):
    with ThreadPoolExecutor(1) as beside:
        probing = beside.submit(probe, url)
        while not wait([probing], 0.05).done:
            stream.commit(1, POST, post_record(["https://example.org/a"], "A post", time.time()))
    probing.result()


def test_a_wrong_settings_file_is_named_and_never_quoted(doctor):
    (file := doctor.newcomer.home / "settings.env").touch(0o600)
    for content, named in (
        ("# mine\n\nFACTLIGHT_X_BEARER_TOKEN sesame", "Line 3"),
        ("sesame", "Line 1"),
        ("FACTLIGHT_REQUESTS_PER_MINUTE=sesame", "requests_per_minute"),
        ("FACTLIGHT_X_DAILY_CAP=sesame", "x_daily_cap"),
        ("FACTLIGHT_WATCH_WEBHOOK_URL=sesame", "watch_webhook_url"),
    ):
        file.write_text(content)
        assert named in doctor()["Settings"]
        assert "sesame" not in doctor.printed


def test_it_makes_no_data_folder(tmp_path):
    said = CliRunner().invoke(main, ["doctor"], env={"FACTLIGHT_PORT": "0"})
    assert (said.exit_code, "does not exist yet" in said.output, list(tmp_path.iterdir())) == (0, True, [])


def test_it_leaves_an_old_database_as_it_is(database_url, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_DATABASE_URL", database_url)
    (settings := Settings.load()).home.mkdir()
    with attach(settings, Flask("server")).app_context():
        migrate("0007")
        said = CliRunner().invoke(main, ["doctor", "--online"], env={"FACTLIGHT_PORT": "0"})
        assert (said.exit_code, "from an earlier Factlight" in said.output) == (0, True)
        assert revision_of(db.session.connection()) == "0007"
        db.session.close()
        db.engine.dispose()


def test_it_changes_no_byte_of_a_released_database(tmp_path):
    (home := tmp_path / "home").mkdir()
    content = gzip.decompress((Path(__file__).parents[2] / "released" / "0.1.0.db.gz").read_bytes())
    (home / "factlight.db").write_bytes(content)
    assert CliRunner().invoke(main, ["doctor"], env={"FACTLIGHT_PORT": "0"}).exit_code == 0
    assert {file.name: file.read_bytes() for file in home.iterdir()} == {"factlight.db": content}


def test_the_report_holds_no_secret(tmp_path, monkeypatch):
    (file := tmp_path / "settings.env").write_text(
        "FACTLIGHT_BLUESKY_PASSWORD=sesame\n", encoding="utf-8-sig"
    )
    monkeypatch.setenv("FACTLIGHT_X_BEARER_TOKEN", "opensesame2")
    said = without_secrets("sesame opensesame2 postgresql://ann:pw@db/x https://m.test/a?key=k1", file)
    assert said == "[hidden] [hidden] postgresql://db/x https://m.test/a"
    monkeypatch.setenv("FACTLIGHT_DATABASE_URL", "postgresql://ann:half@secret@db/x")
    assert without_secrets("No host 'secret@db'", file) == "No host '[hidden]@db'"
