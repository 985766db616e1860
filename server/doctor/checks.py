"""Running a check, and wording its outcome so that it can be pasted into a bug report."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from dotenv import dotenv_values
from sqlalchemy.exc import DBAPIError

from ml.errors import InputError
from server.database.connection import explain

_SECRET_NAME = re.compile(r"FACTLIGHT_\w*(?:TOKEN|PASSWORD|SECRET|KEY|WEBHOOK|HANDLE)\w*", re.IGNORECASE)
_SECRET_PART_OF_ADDRESS = re.compile(r"(?<=://)[^/\s]*@|\?\S+")


class NotInUse(Exception):
    """Nothing is wrong, but the thing is not set up. The message says how to set it up."""


class Check(NamedTuple):
    name: str
    run: Callable[[], str]  # says what it found, or raises


class Outcome(NamedTuple):
    name: str
    state: Literal["ok", "note", "fault"]
    message: str


def outcome_of(check: Check) -> Outcome:
    try:
        return Outcome(check.name, "ok", check.run())
    except NotInUse as note:
        return Outcome(check.name, "note", str(note))
    except (InputError, OSError) as error:
        return Outcome(check.name, "fault", str(error))
    except DBAPIError as error:
        return Outcome(check.name, "fault", explain(error))
    except Exception as error:  # one check's surprise must not hide the others
        return Outcome(check.name, "fault", f"{type(error).__name__}: {str(error)[:300]}")


def without_secrets(message: str, settings_file: Path | None) -> str:
    saved = dotenv_values(settings_file) if settings_file and os.access(settings_file, os.R_OK) else {}
    for name, value in (*os.environ.items(), *saved.items()):
        if value and _SECRET_NAME.fullmatch(name):
            message = message.replace(value, "[hidden]")
    return _SECRET_PART_OF_ADDRESS.sub("", message).replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
