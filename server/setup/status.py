"""What is set up and what is still missing, for the pages and the clients."""

from importlib.metadata import version
from pathlib import Path

from packaging.version import Version

from ml.schema.status import SetupStatus, SetupStep
from server.settings import current_settings
from server.setup import extension
from server.setup.steps import STEPS, Step


def steps_here(local: bool) -> list[Step]:
    return [step for step in STEPS if local or not step.own_machine]


def setup_status(local: bool) -> SetupStatus:
    connected = local and extension.connected_version(current_settings().home) is not None
    steps = []
    for step in steps_here(local):
        done = connected if step.name == "extension" else step.is_done()
        missing = None if done else step.missing
        steps.append(
            SetupStep(name=step.name, title=step.title, about=step.about(), done=done, missing=missing)
        )
    return SetupStatus(version=version("factlight"), steps=steps)


def upgrade_advice(extension_version: str, home: Path | None) -> str | None:
    """`home` is None when the extension is on another machine."""
    ours = version("factlight")
    if Version(extension_version) >= Version(ours):
        return None
    is_refreshed = home and extension.is_written(extension.folder_in(home))
    first = "" if is_refreshed else "run “factlight extension” or ask your admin for the new folder, then "
    return (
        f"The server is version {ours}, and this extension is {extension_version}. "
        f"To update it, {first}press Reload beside Factlight on your browser's extensions page."
    )
