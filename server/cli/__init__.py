"""The command line. Each module here is a command, loaded only when it is called."""

import os

import click

from server.cli._group import ModuleGroup


def _use_home(home: str | None) -> None:
    if home:
        os.environ["FACTLIGHT_HOME"] = home  # where child processes find it too


main = ModuleGroup(
    "server.cli",
    name="factlight",
    params=[click.Option(["--home"], metavar="FOLDER", help="The data folder, in place of FACTLIGHT_HOME.")],
    callback=_use_home,
    help="Early warnings about false news, from an article's text and the first posts that share it.",
)
