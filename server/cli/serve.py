import signal
import sys
from contextlib import suppress

import click
from waitress.server import create_server

from ml.schema.parts import MAX_UPLOAD_BYTES
from server import logs
from server.jobs.worker import Worker
from server.reading.callers import MAX_CALLERS
from server.retraining.versions import warm_up
from server.settings import Settings
from server.setup import extension
from server.tipline.service import TipLine
from server.watch.service import Watch
from server.web.app import create_app
from server.web.large_bodies import MOST_WAITING
from server.web.listening import listen
from server.web.running import note_port
from server.web.security import tokens

THREADS = 12 + MAX_CALLERS + MOST_WAITING  # so that waiting requests leave threads for the rest


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Default 8765; 0 takes any free one.")
@click.option("--host", help="Default 127.0.0.1. On any other address every call needs a token.")
@click.option("--no-worker", is_flag=True, help="Leave jobs to `factlight worker` processes.")
@click.option(
    "--background", is_flag=True, help="Log to a rotating file, and wait for a port that is in use."
)
def command(port: int | None, host: str | None, no_worker: bool, background: bool) -> None:
    """Migrate the database, then serve the pages and the API."""
    settings = Settings.load(port=port, host=host)
    listener = listen(settings.host, settings.port, wait=background)
    bind, settings.port = listener.getsockname()[:2]
    app = create_app(settings)
    note_port(settings)
    logs.configure(file=settings.log_file if background else None)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=400,
        max_request_body_size=2 * MAX_UPLOAD_BYTES,  # up to here, the app refuses in its own words
        clear_untrusted_proxy_headers=False,  # they show that a caller is not local
    )
    with suppress(OSError):  # `factlight doctor` reports a folder that cannot be written
        extension.refresh(settings.home)
    with app.app_context():
        # A team's server has no owner, and its output goes to logs that others read.
        owner = tokens.owner(settings.owner_token_file) if settings.is_local else None
        link = owner and not background and tokens.new_browser_key(owner, "link")
        warm_up()

    shown = f"[{bind}]" if ":" in bind else bind
    address = f"http://{shown}:{settings.port}"
    click.echo(f"Factlight is running at {address}")
    if link:
        click.echo(f"Sign in as its owner, once: {address}/sign-in?link={link}")
    elif not owner:
        click.echo("Every call needs a token. Make one with: factlight token create --role admin")
    worker = Worker(app)
    if not no_worker:
        worker.start()
    watch, tip_line = Watch(app, checks=not no_worker), TipLine(app)
    tip_line.start()
    watch.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        server.run()
    finally:
        tip_line.stop()
        watch.stop()
        worker.stop()
