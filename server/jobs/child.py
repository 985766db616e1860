"""Runs one isolated job in a process of its own: python -m server.jobs.child JOB_ID PARENT_PID."""

import os
import sys
from contextlib import suppress
from threading import Thread
from time import sleep

import psutil

from server import logs
from server.home import open_home
from server.jobs.running import run_if_due
from server.settings import Settings


def _exit_with_parent(parent: int) -> None:
    """A server that is killed, as on Windows it always is, cannot stop its children itself."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(parent)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_exit_with_parent, args=(int(sys.argv[2]),), daemon=True).start()
    logs.configure()
    if sys.platform != "win32":
        os.nice(5)  # checks come first
    with open_home(Settings.load()).app_context():
        run_if_due(sys.argv[1])
