"""The checks that contact nobody."""

import shutil
import sqlite3
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile

from flask import Flask
from sqlalchemy import NullPool, create_engine, text

from ml.schema.display import counted
from ml.support.errors import InputError
from ml.text.model import is_whole
from ml.verdict.evidence import Evidence
from server.checking import speech_model
from server.database.schema import revision_of, revisions
from server.doctor.checks import Check, NotInUse
from server.doctor.configuration import check_settings, is_open_to_others
from server.evidence import check_index
from server.evidence.downloads.status import evidence_status
from server.evidence.news.status import news_status
from server.home import attach
from server.retraining.versions import SHIPPED, active_detector, model_name
from server.settings import Settings
from server.setup import entries, extension
from server.setup.status import upgrade_advice
from server.setup.steps import step_named
from server.web.listening import answers, listen, own_host
from server.web.running import health_at, running_port

_LEAST_FREE_BYTES = 200_000_000
_TRIAL = "The council said on Tuesday that the bridge would open in May, after a year of repairs. " * 8


def data_folder(settings: Settings) -> str:
    home = settings.home
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    try:
        with TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        raise InputError(f"{home} cannot be written to: {error.strerror}.") from None
    if nearest != home:
        raise NotInUse(f"{home} does not exist yet. To make it, run: factlight setup")
    free = shutil.disk_usage(home).free
    if free < _LEAST_FREE_BYTES:
        raise InputError(f"The disk that holds {home} is nearly full: {free // 10**6} MB are free.")
    if is_open_to_others(token := settings.owner_token_file):
        raise InputError(f"Other users can read {token}. Run chmod 600 on it.")
    return f"{home} takes writes, and has {free / 10**9:.1f} GB free."


def database(settings: Settings) -> str:
    """An old one is left as it is: an older Factlight may still use it, and it may have no backup."""
    config = attach(settings, Flask("server")).config
    url = config["SQLALCHEMY_DATABASE_URI"]
    if (is_sqlite := url.get_backend_name() == "sqlite") and not Path(url.database or "").exists():
        raise NotInUse("There is none yet. To make it, run: factlight setup")
    # The app's own connections would switch a restored backup to WAL.
    options = config["SQLALCHEMY_ENGINE_OPTIONS"]["connect_args"]
    with create_engine(url, poolclass=NullPool, connect_args=options).connect() as connection:
        if is_sqlite and (damage := connection.scalar(text("PRAGMA quick_check(1)"))) != "ok":
            raise InputError(f"The database is damaged; restore it from a backup. {damage}")
        if (revision := revision_of(connection)) is None:
            raise NotInUse("It is empty. To make its tables, run: factlight setup")
        if revision != revisions()[-1]:
            raise NotInUse("It is from an earlier Factlight. Back it up: any other command upgrades it.")
        if not is_sqlite:
            return f"Postgres {connection.scalar(text('SHOW server_version'))} answers, and is up to date."
    return f"It is whole and up to date, on SQLite {sqlite3.sqlite_version}."


def model() -> str:
    if not is_whole():
        raise InputError("The shipped model is damaged. Install Factlight again.")
    try:
        name, detector = active_detector()
    except Exception as error:  # each file's reader raises its own kind
        cause, fix = type(error).__name__, f"Run: factlight model activate {SHIPPED}"
        raise InputError(f"The retrained model is damaged ({cause}). {fix}") from None
    [result] = detector.judge([Evidence("Bridge to open in May", _TRIAL)])
    if result.probability is None or not 0 <= result.probability <= 1:
        raise InputError(f"{model_name(name)} gave no verdict on a trial text. Install Factlight again.")
    return f"{model_name(name)} loads, and judged a trial text."


def port(settings: Settings) -> str:
    number = running_port(settings) or settings.port
    if not answers(number, own_host(settings.host)):
        listen(settings.host, number).close()
        raise NotInUse(f"{number} is free, so the server is not running. Start it: factlight serve")
    health = health_at(settings, number)
    if not settings.is_local and "error" in health:
        return f"The team's server answers on {number}, and asks for a token."
    if "version" not in health or "model" not in health:
        raise InputError(f"Another program holds {number}. Stop it, or set FACTLIGHT_PORT.")
    if not health["is_ours"]:
        raise InputError(f"A Factlight server with another data folder holds {number}.")
    if health["version"] != version("factlight"):
        raise InputError(f"The server on {number} is still version {health['version']}. Restart it.")
    return f"The server answers on {number}."


def login_entry(settings: Settings) -> str:
    entry, fix = entries.login_entry(settings), "Run: factlight setup --only autostart"
    if not entry.exists():
        raise NotInUse(f"The server does not start at login. {fix}")
    if not entry.is_current():
        raise InputError(f"{entry.place} does not start this installation and data folder. {fix}")
    return f"{entry.place} starts the server."


def browser_extension(settings: Settings) -> str:
    folder, fix = extension.folder_in(settings.home), "Run: factlight setup --only extension"
    connected = extension.connected_version(settings.home)
    if folder.exists() and not extension.is_written(folder):
        raise InputError(f"The files in {folder} are old or damaged. {fix}")
    if connected is None:
        raise NotInUse(f"It has not connected yet. {fix}")
    if advice := upgrade_advice(connected, settings.home):
        raise InputError(advice)
    return f"Version {connected} has connected."


def _require(name: str) -> None:
    if lack := step_named(name).lack():
        raise NotInUse(f"{lack} Run: factlight setup --only {name}")


def site_ratings() -> str:
    _require("ratings")
    lists = (f"{rated.sites:,} from {rated.publisher}" for rated in evidence_status().lists if rated.imported)
    return f"There are {' and '.join(lists)}".removesuffix(".") + "."


def fact_checks() -> str:
    _require("factchecks")
    try:
        check_index.trial_search()
    except Exception as error:
        cause = type(error).__name__
        raise InputError(f"Their index or a claim model is damaged ({cause}). Import them again.") from None
    status = evidence_status().fact_checks
    return f"There are {status.count:,}, and a trial search by {status.matching} worked."


def recent_news() -> str:
    _require("news")
    status = news_status()
    if not status.is_fresh:
        cause = status.error or "The feeds are read only while the server runs."
        raise NotInUse(f"The index has no report of the last few days. {cause}")
    return f"It has {counted(status.reports, 'report')} from {counted(status.outlets, 'outlet')}."


def voice_notes() -> str:
    if problem := speech_model.problem():
        raise NotInUse(problem)
    return "The speech model is installed."


def with_database() -> list[Check]:
    return [
        Check("Model", model),
        Check("Site ratings", site_ratings),
        Check("Fact-checks", fact_checks),
        Check("Recent news", recent_news),
        Check("Voice notes", voice_notes),
    ]


def without_database(settings: Settings) -> list[Check]:
    checks = {
        "Settings": check_settings,
        "Port": port,
        "Login entry": login_entry,
        "Extension": browser_extension,
    }
    return [Check(name, partial(run, settings)) for name, run in checks.items()]
