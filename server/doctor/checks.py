"""Running a check, and wording its outcome."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from sqlalchemy.exc import DBAPIError

from ml.support.errors import InputError
from server.collectors.faults import PlatformError
from server.database.connection import explain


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
    except (InputError, PlatformError, OSError) as error:
        return Outcome(check.name, "fault", str(error))
    except DBAPIError as error:
        return Outcome(check.name, "fault", explain(error))
    except Exception as error:  # an unexpected error in one check must not stop the others
        return Outcome(check.name, "fault", f"{type(error).__name__}: {str(error)[:300]}")
