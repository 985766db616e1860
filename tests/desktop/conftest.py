import os
import sys

import pytest

from desktop.remote.local import LocalServer
from desktop.window import MainWindow
from tests.desktop.driver import Driver
from tests.desktop.samples import Sites
from tests.live import FACTLIGHT, LiveServer

os.environ["QT_QPA_PLATFORM"] = "offscreen"


def local_server(home, port=0):
    home.mkdir(exist_ok=True)
    (home / "settings.env").write_text("FACTLIGHT_ALLOW_LOOPBACK_FETCH=1\n")
    return LocalServer(home, home / "owner.token", [*FACTLIGHT, "serve"], port)


def running(server, home):
    home.mkdir(exist_ok=True)
    return LocalServer(home, server.home / "owner.token", [sys.executable, "-c", ""], server.port)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One real server for the tests that leave it running."""
    with LiveServer(tmp_path_factory.mktemp("desktop") / "home") as live:
        yield live


@pytest.fixture
def launch(qtbot, request, tmp_path, monkeypatch):
    """Opens a window with its own batches and preferences; on the shared server unless given another.

    Unless it is `as_shipped`, rows stay in the input's order and are not grouped, which starts a process.
    """
    drivers = []

    def open_window(local=None, as_shipped=False):
        if not as_shipped:
            monkeypatch.setattr("desktop.batch.grouping.parts", lambda *_: [])
        window = MainWindow(local or running(request.getfixturevalue("server"), tmp_path / "home"))
        window.resize(1440, 880)
        window.show()
        drivers.append(Driver(qtbot, window, in_input_order=not as_shipped))
        window.reopen()
        return drivers[-1]

    yield open_window
    for driver in drivers:
        if driver.window:
            driver.quit()


@pytest.fixture
def ui(launch):
    return launch()


@pytest.fixture
def sites():
    sites = Sites(40)
    yield sites
    sites.close()
