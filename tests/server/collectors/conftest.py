import pytest

from server.collectors import retries, x_client
from tests.server.collectors.fakes import FAKES


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(retries, "RETRY_SECONDS", (0, 0, 0))
    monkeypatch.setattr(x_client, "ARCHIVE_GAP", 0)


def _connected(name, monkeypatch):
    with FAKES[name]() as fake:
        for variable, value in fake.env.items():
            monkeypatch.setenv(variable, value)
        yield fake


@pytest.fixture(params=FAKES)
def platform(request, monkeypatch):
    yield from _connected(request.param, monkeypatch)


@pytest.fixture
def x(monkeypatch):
    yield from _connected("x", monkeypatch)


@pytest.fixture
def bluesky(monkeypatch):
    yield from _connected("bluesky", monkeypatch)


@pytest.fixture
def keyless(bluesky, monkeypatch):
    for variable in bluesky.env.keys() - {*bluesky.keyless_env, "FACTLIGHT_BLUESKY_URL"}:
        monkeypatch.delenv(variable)
    return bluesky


@pytest.fixture
def mastodon(monkeypatch):
    yield from _connected("mastodon", monkeypatch)
