"""Giving a command its home folder and database."""

import getpass
import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from server import logs
from server.home import open_home
from server.settings import Settings

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


def in_home(command: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Create and migrate the home, then run the command inside an app context."""

    @wraps(command)
    def run(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Returned:
        logs.configure(logging.ERROR)
        with open_home(Settings.load()).app_context():
            return command(*args, **kwargs)

    return run


def operator() -> str:
    """Who set a label from the command line."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "command line"
