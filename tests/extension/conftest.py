from mimetypes import guess_type
from threading import Thread

import pytest
from werkzeug import Request, Response
from werkzeug.exceptions import NotFound
from werkzeug.serving import make_server

from server.setup.extension import write_folder
from tests.extension import chromium, records
from tests.live import LiveServer
from tests.server.collectors.fakes import FakeBluesky


@pytest.fixture(scope="package")
def extension(tmp_path_factory):
    return write_folder(tmp_path_factory.mktemp("extension"))


@pytest.fixture(scope="package")
def bluesky():
    with FakeBluesky() as fake:
        yield fake


@pytest.fixture(scope="package")
def server(tmp_path_factory, bluesky):
    folder = tmp_path_factory.mktemp("server")
    # In place of the owner's browser, the server calls a script that notes the address.
    (opener := folder / "open").write_text('#!/bin/sh\necho "$1" > "$FACTLIGHT_HOME/opened"\n')
    opener.chmod(0o700)
    with LiveServer(
        folder / "home", {"BROWSER": str(opener), "HF_HUB_OFFLINE": "1"} | bluesky.keyless_env
    ) as running:
        records.seed(running, folder / "examples")
        yield running


# Playwright's loop must end before another suite starts its own.
@pytest.fixture(scope="package")
def _chromium(chromium_path, extension, server, tmp_path_factory):
    with chromium.launch(
        chromium_path, extension, tmp_path_factory.mktemp("profile"), server.port
    ) as running:
        yield running


@pytest.fixture
def browser(_chromium):
    yield _chromium
    _chromium.reset()


@pytest.fixture
def news_site():
    """Serves `pages` by path on loopback, under a policy that forbids all scripts and styles."""
    pages = {}

    @Request.application
    def serve(request):
        headers = {"Content-Security-Policy": "default-src 'none'"}
        return (
            Response(
                pages[request.path], headers=headers, mimetype=guess_type(request.path)[0] or "text/html"
            )
            if request.path in pages
            else NotFound()
        )

    site = make_server("127.0.0.1", 0, serve, threaded=True)
    site.pages = pages
    Thread(target=site.serve_forever, daemon=True).start()
    yield site
    site.shutdown()
