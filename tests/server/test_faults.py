"""Real processes that die, and databases that go away, lose nothing that was acknowledged."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import psutil
import psycopg
import pytest
import requests

from server.database.connection import db
from tests.examples import SOBER, post, write_corpus
from tests.live import FACTLIGHT, LiveServer, environment, wait_for
from tests.postgres import Postgres, free_port

QUICK_LEASE = {"FACTLIGHT_JOB_LEASE_SECONDS": "3"}


def label(server, number, **more):
    return server.call("POST", "labels", json={"url": f"https://news.test/{number}", "label": "fake", **more})


def labelled(server, numbers):
    urls = [f"https://news.test/{number}" for number in numbers]
    links = server.call("POST", "links/lookup", json={"urls": urls}).json()["results"]
    return [link["verdict"] == "likely_false" for link in links]


def start_batch(server, rows):
    job = server.call(
        "POST", "check/jobs", json={"articles": [SOBER | {"id": n} for n in range(rows)]}
    ).json()
    return lambda: server.call("GET", f"jobs/{job['id']}").json()


def ids_when_done(job):
    ended = wait_for(lambda: (status := job())["state"] not in ("queued", "running") and status)
    return [result["id"] for result in ended["result"]["results"]]


def test_killing_an_import_leaves_the_database_whole(app, cli, account, database_url, tmp_path):
    articles = [{"id": n, "label": "fake"} for n in range(10)]
    posts = [post(n // 10, n, article_id=n % 10) for n in range(42_000)]
    folder = write_corpus(tmp_path / "large", articles, posts)
    settings = environment(tmp_path / "home", FACTLIGHT_DATABASE_URL=database_url)
    with (
        subprocess.Popen([*FACTLIGHT, "import", "corpus", folder], env=settings) as importing,
        app.app_context(),
    ):
        wait_for(lambda: db.session.execute(db.text("SELECT 1 FROM engagements LIMIT 1")).first())
        importing.kill()
    assert account("x:0")["evidence"]["fake_stories"] == account("x:4199")["evidence"]["fake_stories"]
    assert cli("import", "corpus", folder).exit_code == 0
    assert account("x:0")["fake_points"] == account("x:4199")["fake_points"] == 1


def test_killing_the_server_amid_a_batch_and_labelling(database_url, tmp_path):
    acknowledged = []

    def keep_labelling():
        with suppress(requests.RequestException):
            for number in count():
                label(server, number).raise_for_status()
                acknowledged.append(number)

    settings = QUICK_LEASE | {"FACTLIGHT_DATABASE_URL": database_url}
    with LiveServer(tmp_path / "home", settings) as server, ThreadPoolExecutor() as pool:
        job = start_batch(server, 500)
        writer = pool.submit(keep_labelling)
        wait_for(lambda: len(acknowledged) > 3)
        server.kill()
        writer.result()
        server.start()
        assert all(labelled(server, acknowledged))
        assert ids_when_done(job) == list(range(500))


@pytest.mark.skipif(not psutil.LINUX, reason="caps a running process's files as only Linux can")
def test_a_full_disk_refuses_writes_and_keeps_serving(live_server):
    assert label(live_server, 0).ok
    process = psutil.Process(live_server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1_500_000, unlimited[1]))
    replies = [label(live_server, number, text="word " * 80_000) for number in range(1, 8)]
    assert f"{live_server.home} cannot be written to" in replies[-1].json()["error"]["message"]
    assert labelled(live_server, range(8)) == [True, *(reply.ok for reply in replies)]
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert label(live_server, 9).ok
    with closing(sqlite3.connect(live_server.home / "factlight.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.skipif(not psutil.LINUX, reason="caps a running process's files as only Linux can")
def test_a_job_that_meets_a_full_disk_goes_on_when_there_is_room(tmp_path):
    with LiveServer(tmp_path / "home", QUICK_LEASE) as server:
        job = start_batch(server, 500)
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (100_000, unlimited[1]))
        wait_for(lambda: "worker error" in server.log.read_text() or job()["result"])
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert ids_when_done(job) == list(range(500))


def test_a_restart_of_postgres(tmp_path):
    with Postgres() as postgres:
        settings = QUICK_LEASE | {"FACTLIGHT_DATABASE_URL": postgres.new_database()}
        with LiveServer(tmp_path / "home", settings) as server:
            assert label(server, 0).ok
            job = start_batch(server, 500)
            postgres.stop()
            assert label(server, 1).status_code == 503
            postgres.start()
            assert labelled(server, [0, 1]) == [True, False]
            assert ids_when_done(job) == list(range(500))


def test_a_team_shares_postgres_and_redis_and_outlives_a_worker(postgres, tmp_path):
    port = free_port()
    settings = QUICK_LEASE | {
        "FACTLIGHT_DATABASE_URL": postgres.new_database(),
        "FACTLIGHT_QUEUE_URL": f"redis://127.0.0.1:{port}",
    }

    def start(*command, home="unused"):
        processes.append(
            subprocess.Popen(command, env=environment(tmp_path / home, **settings), cwd=tmp_path)
        )
        return processes[-1]

    processes = []
    try:
        start("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "")
        with LiveServer(tmp_path / "server", settings, ["--no-worker"]) as server:
            job = start_batch(server, 1_000)
            first = start(*FACTLIGHT, "worker", home="first")
            with psycopg.connect(settings["FACTLIGHT_DATABASE_URL"], autocommit=True) as database:
                wait_for(lambda: database.execute("SELECT 1 FROM jobs WHERE attempts > 0").fetchone())
            first.kill()
            start(*FACTLIGHT, "worker", home="second")
            assert ids_when_done(job) == list(range(1_000))
    finally:
        for process in processes:
            process.kill()
            process.wait()
