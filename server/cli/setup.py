import subprocess
import sys
import webbrowser
from time import sleep

import click

from ml.support.errors import InputError
from server.cli._home import in_home
from server.cli._output import plain
from server.cli._progress import run_job
from server.settings import current_settings
from server.setup import entries, extension
from server.setup.steps import STEPS, Step, do
from server.web.listening import answers
from server.web.running import running_port

_START_SECONDS = 15


@click.command()
@click.option("--yes", is_flag=True, help="Ask nothing. Optional steps are done only if --only names them.")
@click.option(
    "--only", multiple=True, type=click.Choice([step.name for step in STEPS]), help="Do just this step."
)
@click.option("--remove", is_flag=True, help="Undo the login and menu entries. The data stays.")
@in_home
def command(yes: bool, only: tuple[str, ...], remove: bool) -> None:
    """Fetch ratings, fact-checks and news, start at login, and set up the browser extension."""
    settings = current_settings()
    if remove:
        removed = entries.remove(settings)
        click.echo(f"Removed {' and '.join(removed)}." if removed else "There was no login or menu entry.")
        click.echo(f"Your data is still in {settings.home}.")
        return
    failed = []
    for step in (step for step in STEPS if not only or step.name in only):
        click.secho(f"\n{step.title}", bold=True)
        try:
            _offer(step, yes, default=bool(only) or step.is_default())
        except (InputError, OSError) as error:
            failed.append(step.name)
            click.secho(f"This step failed. {plain(error)}", fg="red")
    if not only:
        port = running_port(settings)
        running = f"Factlight is running at http://127.0.0.1:{port}"
        click.echo(f"\n{running if port else 'To start Factlight now, run: factlight serve'}")
    if failed:
        raise InputError(f"To try again, run: factlight setup --only {' --only '.join(failed)}")


def _offer(step: Step, yes: bool, default: bool) -> None:
    if not step.lack():
        click.echo("It is set up already.")
    else:
        click.echo(click.wrap_text(step.about(), preserve_paragraphs=True))
        if not (default if yes else click.confirm("Do this?", default)):
            click.echo(f"Left off. To do it later, run: factlight setup --only {step.name}")
            return
        done = run_job("set_up", {"name": step.name}, step.job_key).message if step.is_slow else do(step)
        click.echo(plain(done))
        if step.name == "autostart" and entries.login_entry(current_settings()).starts_at_once:
            _comes_up(current_settings().port)  # or the next step would start a second server
    if step.name == "extension" and not extension.connected_version(current_settings().home):
        _show_browser_steps()


def _show_browser_steps() -> None:
    settings = current_settings()
    port = running_port(settings) or settings.port
    address = f"http://127.0.0.1:{port}/setup#extension"
    click.echo(f"The steps for your browser are at {address}, while the server runs.")
    if not sys.stdin.isatty():
        return
    if not answers(port):
        click.echo("Starting the server in the background, to show them.")
        nowhere = subprocess.DEVNULL
        command = entries.server_command(settings)
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    if _comes_up(port):
        webbrowser.open(address)


def _comes_up(port: int) -> bool:
    for _ in range(_START_SECONDS):
        if answers(port):
            return True
        sleep(1)
    return False
