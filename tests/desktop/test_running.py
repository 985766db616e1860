"""Runs that are paused, cancelled, retried and killed."""

import subprocess
from collections import Counter

from desktop.batch.sources import Source, create_batch
from desktop.batch.store import CANCELLED, Batch
from desktop.preferences import Preferences
from desktop.progress import Progress
from tests.desktop.conftest import local_server
from tests.desktop.samples import write_csv
from tests.live import FACTLIGHT, environment


def link_file(tmp_path, links):
    return write_csv(tmp_path / "links.csv", [{"id": f"r{n}", "url": link} for n, link in enumerate(links)])


def finished_links(rows):
    return {row.url for row in rows if row.status != "waiting"}


def test_a_repeated_link_is_fetched_once_and_failures_are_retried(ui, sites, tmp_path):
    good, bad = sites.link("page", 1), sites.link("failing", 2)
    rows = [
        {"url": url, "title": ""} for url in [good, bad, *(sites.link("plain", n) for n in range(60)), good]
    ]
    batch = ui.check(write_csv(tmp_path / "links.csv", [*rows, {"url": f"{good}#top", "title": "Mine"}]))
    assert sites.visits(good) == 1
    assert [batch.rows[n].title for n in (0, -2, -1)] == ["Story 1", "Story 1", "Mine"]
    assert "HTTP 500" in batch.rows[1].reason
    assert "1 failed" in ui.page.run_bar.state.text()

    sites.mended = True
    ui.click(ui.page.run_bar.retry)
    ui.finish()
    assert batch.rows[1].probability is not None
    assert sites.visits(good) == 1
    assert not ui.page.run_bar.retry.isVisible()


def test_a_paused_run_stays_paused_after_a_quit_and_then_resumes(launch, sites, tmp_path):
    ui, links = launch(), [sites.link("held", number) for number in range(120)]
    batch = ui.start(link_file(tmp_path, links))
    ui.until(lambda: sites.hits)
    ui.click(ui.page.run_bar.pause)
    sites.release.set()
    ui.until(lambda: 0 < len(finished_links(batch.rows)) == len(sites.hits))
    assert "Paused" in ui.page.run_bar.state.text()
    done = finished_links(batch.rows)
    ui.quit()

    ui = launch()
    ui.settle()
    assert ui.session.runner is None and ui.session.batch.waiting > 0
    ui.click(ui.page.run_bar.pause)
    ui.finish()
    assert [row.url for row in ui.shown if row.probability is not None] == links
    assert {sites.visits(link) for link in done} == {1}


def test_cancelled_rows_say_so_and_can_be_retried(ui, sites, tmp_path):
    batch = ui.start(link_file(tmp_path, [sites.link("held", number) for number in range(5)]))
    ui.click(ui.page.run_bar.cancel)
    ui.finish()
    assert {row.reason for row in batch.rows} == {CANCELLED}
    sites.release.set()
    ui.click(ui.page.run_bar.retry)
    ui.finish()
    assert all(row.probability is not None for row in batch.rows)


def test_a_batch_from_elsewhere_fetches_nothing_until_resumed(ui, sites, tmp_path):
    path = create_batch(tmp_path / "mail", [Source(text=sites.link("page", 1))], Progress())
    ui.drop(path)
    ui.finish()
    assert not sites.hits
    ui.click(ui.page.run_bar.pause)
    ui.finish()
    assert ui.shown[0].title == "Story 1"


def test_3000_links_outlast_a_killed_app_and_a_killed_server(launch, qtbot, sites, tmp_path):
    troubles = {3: "slow", 5: "failing", 7: "loop"}
    kinds = ["huge" if n % 750 == 9 else troubles.get(n % 200, "plain") for n in range(3_000)]
    links = [sites.link(kind, number) for number, kind in enumerate(kinds)]
    local = local_server(tmp_path / "home")
    path = create_batch(local.home / "batches", [Source(link_file(tmp_path, links))], Progress())
    preferences = Preferences(local.home)
    preferences.setValue("open", str(path))
    preferences.sync()
    try:
        local.reach()
        settings = environment(local.home, FACTLIGHT_PORT=str(local.port))
        with subprocess.Popen([*FACTLIGHT, "desktop"], env=settings) as app:
            try:
                qtbot.waitUntil(lambda: len(sites.hits) > 800 or app.poll() is not None, timeout=200_000)
            finally:
                app.kill()
        saved = Batch(path)
        saved.close()
        assert 700 <= len(finished_links(saved.rows)) < 3_000
        visits = {link: sites.visits(link) for link in finished_links(saved.rows)}

        ui = launch(local)
        ui.until(lambda: ui.session.batch and ui.session.batch.waiting < 1_400)
        batch, killed = ui.session.batch, local.process
        visits = {link: sites.visits(link) for link in finished_links(batch.rows)} | visits
        killed.kill()
        ui.finish()
        assert local.process is not killed
    finally:
        local.stop()

    results = [entry.result for entry in batch.entries(range(3_000))]
    assert [(result.id, result.url) for result in results] == [
        (f"r{n}", link) for n, link in enumerate(links)
    ]
    assert [row.number for row in ui.shown] == list(range(3_000))
    outcomes = Counter((kind, result.error is not None) for kind, result in zip(kinds, results, strict=True))
    assert outcomes == {
        ("plain", False): 2951,
        ("slow", False): 15,
        ("failing", True): 15,
        ("loop", True): 15,
        ("huge", True): 4,
    }
    assert all(f"story {n}." in result.text for n, result in enumerate(results) if not result.error)
    assert {link: sites.visits(link) for link in visits} == visits
