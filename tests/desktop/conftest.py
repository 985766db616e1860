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


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One real server for the tests that leave it running."""
    with LiveServer(tmp_path_factory.mktemp("desktop") / "home") as live:
        yield live


@pytest.fixture
def launch(qtbot, request, tmp_path):
    """Opens a window with its own batches and preferences; on the shared server unless given another."""
    drivers = []

    def open_window(local=None):
        if local is None:
            server, home = request.getfixturevalue("server"), tmp_path / "home"
            home.mkdir(exist_ok=True)
            local = LocalServer(home, server.home / "owner.token", [sys.executable, "-c", ""], server.port)
        window = MainWindow(local)
        window.resize(1440, 880)
        window.show()
        window.reopen()
        drivers.append(Driver(qtbot, window))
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
