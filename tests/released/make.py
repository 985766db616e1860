"""Has a release write a SQLite database, a Postgres dump and a desktop batch, all of invented data.

Run it from a checkout of that release, whose own code and test helpers it then uses:
    PYTHONPATH=. python PATH/TO/make.py 0.1.0    (commit c2dddff; 0.2.0 is fa026b0)
"""

import gzip
import json
import os
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

import requests
from click.testing import CliRunner

from desktop.batch.labelling import relabel
from desktop.batch.runner import Runner
from desktop.batch.sources import Source, create_batch
from desktop.batch.store import Batch
from desktop.progress import Progress
from desktop.remote.connection import Connection
from desktop.remote.local import LocalServer
from server.cli import main
from tests.desktop.samples import RANT, REPORT
from tests.examples import beat, post
from tests.live import LiveServer, wait_for
from tests.postgres import Postgres

RELEASE = sys.argv[1]
FIRST = RELEASE == "0.1.0"
CHECKS = [
    ("The harbour bridge was sold to a casino", "https://mill.test/bridge-sold-to-a-casino?zq=7"),
    ("Tap water in Orrin turns hair green", "https://twitter.com/Loud/status/71"),
]
FILES = {
    "week.csv": "url,label,title\nhttps://news.test/hoax?utm_source=x,false,A hoax\nnews.test/sound,true,\n"
    "https://news.test/the-moon-is-a-lamp?zq=1,false,",
    "undone.csv": "url,label\nhttps://news.test/mistake,false",
    "checks.jsonl": "\n".join(
        json.dumps(
            {"claim": claim, "rating": "False", "publisher": "Example Desk", "date": "25/11/2015"}
            | {"url": f"https://desk.test/checks/{number}", "appearance_urls": [page]}
        )
        for number, (claim, page) in enumerate(CHECKS)
    ),
    "monday.jsonl": "\n".join(
        map(
            json.dumps,
            [
                {"title": "Bridge repairs", "text": REPORT, "Desk": "City", "Shares": 40},
                {"url": "https://rumours.test/water", "title": "EXPOSED", "text": RANT, "Shares": 1200},
                {"url": CHECKS[0][1], "title": "Bridge sold", "text": REPORT.replace("repair", "sell")},
                {
                    "text": RANT.replace("water", "sky"),
                    "engagements": [post(f"fake{n}", n) for n in range(4)],
                },
                {"text": "Too short"},
                {"url": "ftp://news.test/file"},
            ],
        )
    ),
}


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def save(suffix, content):
    Path(__file__).with_name(f"{RELEASE}.{suffix}.gz").write_bytes(gzip.compress(content, mtime=0))


def fill(folder, database_url=""):
    os.environ.update(FACTLIGHT_HOME=str(folder / "home"), FACTLIGHT_DATABASE_URL=database_url)
    for name, content in FILES.items():
        (folder / name).write_text(content)
    tokens = sys.modules["server.security.tokens" if FIRST else "server.web.security.tokens"]
    for role in ("admin", "analyst", "reader"):
        tokens.token_urlsafe = lambda size, role=role: f"made-up-{role}"
        run("token", "create", "--role", role, "--name", f"the {role}")
    tokens.token_urlsafe = secrets.token_urlsafe
    run("token", "revoke", 3)
    run("import", "corpus", beat(folder / "beat", stories=100))
    run("import", "labels", folder / "week.csv")
    run("import", "labels", folder / "undone.csv")
    run("labels", "undo", 3)
    run("rate", "rumours.test", "low", "--note", "Our own finding")
    run("import", "factchecks", folder / "checks.jsonl")
    run("retrain")
    env = {"FACTLIGHT_DATABASE_URL": database_url}
    if not FIRST:
        watch(folder, env)
    with LiveServer(folder / "home", env) as server:
        for report in (
            {"url": "https://news.test/reported", "label": "fake", "comment": "My aunt sent this"},
            {"account": "x:fake1", "comment": "I only quoted it"},
        ):
            requests.post(f"{server.url}/api/v1/feedback", json=report).raise_for_status()
        if not database_url:
            save("factlight", batch(folder, server).read_bytes())


def watch(folder, env):
    from tests.server.watch.scene import Scene

    with Scene() as scene, LiveServer(folder / "home", env | scene.env) as server:
        run("watch", "add", "water")
        run("watch", "start")
        wait_for(lambda: scene.stream.listeners)
        scene.spread(scene.hoax("/the-water-is-a-plot?zq=4"), range(1, 5))
        scene.stream.post(9, "https://rumours.test/seen-only-this-once?zq=5")
        wait_for(lambda: server.call("GET", "watch", params={"topic": ""}).json()["stories"])
        run("watch", "stop")


def batch(folder, server):
    connection = Connection(LocalServer(folder, server.home / "owner.token", [], server.port))
    path = create_batch(folder / "batches", [Source(folder / "monday.jsonl")], Progress())
    with closing(Batch(path)) as opened:
        runner = Runner(opened, connection)
        wait_for(lambda: not runner.alive)
        assert not runner.fault, runner.fault
        with connection.client() as client:
            relabel(opened, client, {1: "fake"}, {}, Progress())
        if not FIRST:
            opened.set_fields([1], shortlisted=True, note="Ask the water board")
    return path


if __name__ == "__main__":
    __import__("server.security.tokens" if FIRST else "server.web.security.tokens")
    os.environ.update(HF_HUB_OFFLINE="1", FACTLIGHT_FACTCHECK_FEEDS="")
    # An outdated model is refitted without reading its file, so only one of these large files is kept whole.
    shorten = "UPDATE model_files SET content = substr(content, 1, 1024)"
    # The old sentence encoder is deleted without being read.
    cut_encoder = (
        "UPDATE editions SET content = substr(content, 1, 1024) WHERE name IN ('encoder', 'tokenizer')"
    )

    fill(folder := Path(mkdtemp()))
    with sqlite3.connect(folder / "home" / "factlight.db", isolation_level=None) as database:
        database.execute(cut_encoder)
        if FIRST:
            database.execute(shorten)
        database.execute("VACUUM INTO ?", [str(folder / "whole.db")])
    save("db", (folder / "whole.db").read_bytes())

    with Postgres() as postgres:
        fill(Path(mkdtemp()), url := postgres.new_database())
        subprocess.run(["psql", url, "-c", shorten, "-c", cut_encoder], check=True)
        dump = subprocess.check_output(["pg_dump", "--no-owner", "--rows-per-insert=500", url])
    save("sql", b"".join(line for line in dump.splitlines(keepends=True) if not line.startswith(b"\\")))
