"""Runs one isolated job in a process of its own: python -m server.jobs.child JOB_ID."""

import os
import sys

from server import logs
from server.home import open_home
from server.jobs.running import run_if_due
from server.settings import Settings

if __name__ == "__main__":
    logs.configure()
    if sys.platform != "win32":
        os.nice(5)  # checks come first
    with open_home(Settings.load()).app_context():
        run_if_due(sys.argv[1])
