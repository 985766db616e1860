"""A group whose commands are the modules of a package."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

from ml.support.errors import InputError
from ml.support.parallel import collect_less_often
from server.discovery import module_names

_RENAMED = {"imports": "import"}  # a keyword cannot name a module


class ModuleGroup(click.Group):
    def __init__(self, package: str, **settings: Any) -> None:
        super().__init__(**settings)
        self._package = package

    def _modules(self) -> dict[str, str]:
        return {_RENAMED.get(name, name.replace("_", "-")): name for name in module_names(self._package)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        if module is None:
            return None
        # Importing makes many objects and little garbage, so collecting during it only slows the start.
        gc.disable()
        try:
            command: click.Command = import_module(f"{self._package}.{module}").command
        finally:
            gc.freeze()
            collect_less_often()
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            raise click.ClickException(str(error)) from error
        except Exception as error:
            # Looked up, not imported: some commands have no database and should not pay for one.
            database = sys.modules.get("server.database.connection")
            if database and isinstance(error, database.DBAPIError):
                raise click.ClickException(database.explain(error)) from error
            raise
