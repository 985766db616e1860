from threading import Thread

import pytest
from sqlalchemy import update

from server.database.connection import db
from server.database.tables.jobs import Job
from server.evidence.downloads.download import local_copy
from server.jobs.running import Stopped, run_if_due
from server.jobs.tasks import read_labelled
from tests.examples import SOBER
from tests.live import wait_for
from tests.server.reading.site import Site

PAGE = f"<article><h1>{SOBER['title']}</h1><p>{SOBER['text']}</p></article>"


@pytest.fixture
def site():
    with Site() as site:
        yield site


def start(api, *urls):
    api("POST", "admin/imports", data="".join(f"{url},false\n" for url in urls))
    return api("POST", "admin/read-labelled")["id"]


def run(app, job_id):
    with app.app_context():
        run_if_due(job_id)


def test_reading_no_page_is_a_failure(app, api, site):
    run(app, job_id := start(api, f"{site.url}/gone/1", f"{site.url}/gone/2"))
    job = api("GET", f"jobs/{job_id}")
    assert job["state"] == "failed"
    assert job["error"].startswith("Read 0 pages; 2 could not be read")


def test_reading_goes_on_where_it_was_interrupted(app, api, site, monkeypatch):
    def die_at_the_second(links, tick, read=read_labelled.read_pages):
        if site.asked:
            raise SystemExit
        return read(links, tick)

    job_id = start(api, f"{site.url}/gone/1", site.serve("/2024/harbour", PAGE))
    monkeypatch.setattr(read_labelled, "_PAGES_A_STEP", 1)
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(read_labelled, "read_pages", die_at_the_second)
        run(app, job_id)
    with app.app_context():
        db.session.execute(update(Job).values(due_at=0))
        db.session.commit()
    run(app, job_id)
    assert api("GET", f"jobs/{job_id}")["result"] == {"read": 1, "unread": 1, "tone": "doubt"}
    assert site.asked == ["/gone/1", "/2024/harbour"]


def test_a_cancel_does_not_wait_for_a_silent_site(app, api, site):
    job_id = start(api, site.route("/2024/silent", lambda _: site.closing.wait()))
    (worker := Thread(target=run, args=(app, job_id))).start()
    wait_for(lambda: site.asked)
    api("POST", f"jobs/{job_id}/cancel")
    worker.join(10)
    assert api("GET", f"jobs/{job_id}")["state"] == "cancelled"


def test_a_cancel_does_not_wait_for_a_silent_download(site):
    def cancelled(_done, _message):
        raise Stopped

    with (
        pytest.raises(Stopped),
        local_copy(site.route("/list", lambda _: site.closing.wait()), 100, cancelled),
    ):
        pass


@pytest.mark.parametrize(
    ("labelled", "final", "is_the_story"),
    [
        ("/node/4410", "/local/harbour-works-begin", False),
        ("/read.php?n=55123", "/local/harbour-works-begin", False),
        ("/node/441077", "/local/harbour-works-begin-441077", True),
        ("/2024/harbour-works.html", "/local/harbour-works-begin", True),
    ],
)
def test_a_redirect_passes_a_label_on_only_to_the_same_story(app, api, site, labelled, final, is_the_story):
    run(app, job_id := start(api, site.serve(labelled, status=301, location=site.serve(final, PAGE))))
    assert api("GET", f"jobs/{job_id}")["state"] == ("done" if is_the_story else "failed")
    assert (api("POST", "check", SOBER)["verdict"] == "likely_false") == is_the_story
    result = api("POST", "check", {"url": site.url + labelled})
    assert result["verdict"] == "likely_false"
    assert (result["url"].endswith(final), result["title"] == SOBER["title"]) == (is_the_story, is_the_story)
