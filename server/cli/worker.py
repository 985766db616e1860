import signal
import sys
from contextlib import suppress
from time import sleep

import click

from server import logs
from server.home import open_home
from server.jobs.worker import Worker
from server.settings import Settings
from server.watch.service import Watch


@click.command()
def command() -> None:
    """Run jobs for the servers that share this database."""
    logs.configure()
    app = open_home(Settings.load())
    worker, watch = Worker(app), Watch(app)
    worker.start()
    watch.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    click.echo("Factlight's worker is running.")
    with suppress(KeyboardInterrupt, SystemExit):
        while True:
            sleep(3600)
    watch.stop()
    worker.stop()
