"""The checks that contact nobody."""

import os
import shutil
import sqlite3
from functools import partial
from importlib.metadata import version
from tempfile import TemporaryFile

import requests
from sqlalchemy import text

from ml.claims.claims import Claimant
from ml.support.errors import InputError
from ml.text.model import is_whole
from ml.verdict.evidence import Evidence
from server.database.connection import db
from server.doctor.checks import Check, NotInUse
from server.doctor.configuration import is_open_to_others, settings_are_sound
from server.evidence import factchecks
from server.evidence.downloads.status import evidence_status
from server.evidence.factchecks.lookup import current_encoder
from server.home import open_home
from server.retraining.versions import SHIPPED, active_detector, model_name
from server.settings import Settings
from server.setup import entries, extension
from server.setup.status import upgrade_advice
from server.setup.steps import STEPS
from server.web.listening import answers, listen, own_host
from server.web.security.proof import owner_proof

_LEAST_FREE_BYTES = 200_000_000
_TRIAL = "The council said on Tuesday that the bridge would open in May, after a year of repairs. " * 8


def data_folder(settings: Settings) -> str:
    home = settings.home
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryFile(dir=home, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        raise InputError(f"{home} cannot be written to: {error.strerror}.") from None
    free = shutil.disk_usage(home).free
    if free < _LEAST_FREE_BYTES:
        raise InputError(f"The disk that holds {home} is nearly full: {free // 10**6} MB are free.")
    if is_open_to_others(token := settings.owner_token_file):
        raise InputError(f"Other users can read {token}. Run chmod 600 on it.")
    return f"{home} takes writes, and has {free / 10**9:.1f} GB free."


def database(settings: Settings) -> str:
    with open_home(settings).app_context():
        if db.engine.dialect.name != "sqlite":
            return f"Postgres {db.session.scalar(text('SHOW server_version'))} answers, and is up to date."
        if (damage := db.session.scalar(text("PRAGMA quick_check(1)"))) != "ok":
            raise InputError(f"The database is damaged; restore it from a backup. {damage}")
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
    if not answers(settings.port, host := own_host(settings.host)):
        listen(settings.host, settings.port).close()
        raise NotInUse(f"{settings.port} is free, so the server is not running. Start it: factlight serve")
    challenge = os.urandom(16).hex()
    address = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}/api/v1/health"
    try:
        with requests.Session() as session:
            session.trust_env = False
            health = dict(session.get(address, params={"challenge": challenge}, timeout=10).json())
    except (requests.RequestException, TypeError, ValueError):
        health = {}
    if not settings.is_local and "error" in health:
        return f"The team's server answers on {settings.port}, and asks for a token."
    if "version" not in health or "model" not in health:
        raise InputError(f"Another program holds {settings.port}. Stop it, or set FACTLIGHT_PORT.")
    if health.get("proof") != owner_proof(settings.owner_token_file, settings.port, challenge):
        raise InputError(f"A Factlight server with another data folder holds {settings.port}.")
    if health["version"] != version("factlight"):
        raise InputError(f"The server on {settings.port} is still version {health['version']}. Restart it.")
    return f"The server answers on {settings.port}."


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
    step = next(step for step in STEPS if step.name == name)
    if not step.is_done():
        raise NotInUse(f"{step.missing} Run: factlight setup --only {name}")


def site_ratings() -> str:
    _require("ratings")
    lists = (f"{rated.sites:,} from {rated.publisher}" for rated in evidence_status().lists if rated.imported)
    return f"There are {' and '.join(lists)}".removesuffix(".") + "."


def fact_checks() -> str:
    _require("factchecks")
    try:
        factchecks.of_claims([Claimant("", _TRIAL, is_message=True)])
        current_encoder()
    except Exception as error:
        cause = type(error).__name__
        raise InputError(f"Their index or encoder is damaged ({cause}). Import them again.") from None
    status = evidence_status().fact_checks
    return f"There are {status.count:,}, and a trial search by {status.matching} worked."


def with_database(settings: Settings) -> list[Check]:
    return [
        Check("Settings", partial(settings_are_sound, settings)),
        Check("Model", model),
        Check("Site ratings", site_ratings),
        Check("Fact-checks", fact_checks),
    ]


def without_database(settings: Settings) -> list[Check]:
    checks = {"Port": port, "Login entry": login_entry, "Extension": browser_extension}
    return [Check(name, partial(run, settings)) for name, run in checks.items()]
