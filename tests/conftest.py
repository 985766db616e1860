import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.claim_models import built_models, claim_models  # noqa: F401
from tests.live import LiveServer
from tests.offline import OFFLINE

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
expect.set_options(timeout=120_000)  # it holds for the whole process, so no test sets its own

DATA = Path(os.environ.get("CORPORA", Path(__file__).parents[2] / "shared" / "data"))


def pytest_addoption(parser):
    parser.addoption("--database", choices=("sqlite", "postgres", "both"), default="both")
    parser.addoption("--portable", action="store_true", help="Only what needs no browser, Postgres or POSIX")
    parser.addoption("--fuzz", type=int, default=8, help="Schemathesis examples for each API operation")


def pytest_generate_tests(metafunc):
    """Whatever uses the `app` fixture runs on both engines."""
    if "database_url" in metafunc.fixturenames:
        chosen = "sqlite" if metafunc.config.getoption("portable") else metafunc.config.getoption("database")
        metafunc.parametrize(
            "database_url", ["sqlite", "postgres"] if chosen == "both" else [chosen], indirect=True
        )


def pytest_collection_modifyitems(config, items):
    if config.getoption("portable"):
        items[:] = [item for item in items if _is_portable(item)]


def _is_portable(item):
    needs_more = {"chromium_path", "postgres"} & set(item.fixturenames) or item.get_closest_marker("posix")
    return not needs_more and "extension" not in item.path.parent.name


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test reads the developer's settings or touches their home."""
    for name in [name for name in os.environ if name.startswith("FACTLIGHT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("FACTLIGHT_HOME", str(tmp_path / "home"))
    for name, value in OFFLINE.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="session")
def real_data():
    if not DATA.is_dir():
        pytest.skip("the real corpora are absent; point CORPORA at them")
    return DATA


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(request):
    """Empty for SQLite in the home folder."""
    if request.param == "sqlite":
        yield ""
        return
    postgres = request.getfixturevalue("postgres")
    url = postgres.new_database()
    yield url
    postgres.drop(url)


@pytest.fixture
def make_app(tmp_path, database_url, monkeypatch):
    from server.database.connection import db
    from server.settings import Settings
    from server.web.app import create_app

    monkeypatch.setenv("FACTLIGHT_DATABASE_URL", database_url)
    made = []

    def make(**overrides):
        made.append(create_app(Settings.load(**{"allow_loopback_fetch": True} | overrides)))
        return made[-1]

    yield make
    for app in made:
        with app.app_context():
            db.engine.dispose()
        if "huey" in app.extensions:
            app.extensions["huey"].storage.close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def headers_for(app):
    from server.web.security import tokens

    def headers(role):
        with app.app_context():
            return {"Authorization": f"Bearer {tokens.create(role, f'the {role}')}"}

    return headers


@pytest.fixture
def admin(headers_for):
    return headers_for("admin")


@pytest.fixture
def cli(app):
    """Runs a command in this process, on the same home and database as `app`."""
    from click.testing import CliRunner

    from server.cli import main

    def run(*arguments, **options):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def live_server(tmp_path):
    with LiveServer(tmp_path / "home") as server:
        yield server


@pytest.fixture(scope="session")
def chromium_path():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium. Install it with: make system-packages"
    return path


@pytest.fixture(scope="module")
def plain_chromium(chromium_path):
    """Real Chromium that can reach loopback only."""
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path, args=[rules, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def browser_page(plain_chromium):
    with plain_chromium.new_context() as context:
        yield context.new_page()
