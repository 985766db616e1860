"""The steps of setting up. The command, the API and every client describe them in these words."""

from collections.abc import Callable
from typing import NamedTuple

from server.evidence.downloads.feeds import CLAIM_REVIEW, size_in_use
from server.evidence.downloads.fetching import DEFAULT_LISTS
from server.evidence.downloads.status import evidence_status
from server.settings import current_settings
from server.setup import entries, extension
from server.watch import state
from server.watch.settings import watch_settings
from server.watch.status import statement


class Fetch(NamedTuple):
    """Published lists, which a job downloads."""

    names: list[str]


class Step(NamedTuple):
    name: str
    title: str
    about: Callable[[], str]  # what it downloads or changes
    missing: str | None  # what goes wrong without it; None for a step that is off by default
    is_done: Callable[[], bool]
    run: Callable[[], Fetch | str]  # a download to start, or what was done
    own_machine: bool = False  # means nothing on a team's server


def _has_ratings() -> bool:
    """A default list that failed is tried again, but an operator's own choice of lists is left alone."""
    lists = evidence_status().lists
    failed = any(rated.error and not rated.imported for rated in lists if rated.name in DEFAULT_LISTS)
    return any(rated.imported for rated in lists) and not failed


def _start_watch() -> str:
    state.turn_on()
    return "Watch is on. It runs with the server."


def _write_extension() -> str:
    return f"The extension is in {extension.write_folder(extension.folder_in(current_settings().home))}."


STEPS = (
    Step(
        "ratings",
        "Site ratings",
        lambda: (
            "Downloads two published lists of news sites, by Lin et al. and CRED-1 (about 1 MB), "
            "and refreshes them every week."
        ),
        "No site ratings are imported, so many false stories pass unnoticed.",
        _has_ratings,
        lambda: Fetch([name for name in DEFAULT_LISTS if not size_in_use(name)]),
    ),
    Step(
        "factchecks",
        "Fact-checks",
        lambda: (
            "Downloads the Data Commons feed of fact-checks (about 200 MB) and a sentence encoder "
            "from Hugging Face (about 25 MB). It keeps the feed fresh, and follows fact-checkers' own feeds."
        ),
        "No fact-checks are imported, so debunked claims are not recognised.",
        lambda: evidence_status().fact_checks.count > 0,
        lambda: Fetch([CLAIM_REVIEW]),
    ),
    Step(
        "watch",
        "Watch",
        lambda: "\n\n".join(statement(watch_settings())),
        None,
        lambda: bool(state.is_on()),
        _start_watch,
    ),
    Step(
        "autostart",
        "Start at login",
        lambda: (
            "Starts the server whenever you log in, without a window or an administrator's rights. "
            "If the desktop app is installed, it also adds that to your menu."
        ),
        "The server does not start at login, so Factlight stops working after a restart.",
        lambda: all(entry.is_current() for entry in entries.wanted_entries(current_settings())),
        lambda: entries.install(current_settings()),
        own_machine=True,
    ),
    Step(
        "extension",
        "Browser extension",
        lambda: "Writes the extension into the data folder, and shows how to load it in your browser.",
        "The extension has not connected, so no page is checked as you browse.",
        lambda: extension.is_written(extension.folder_in(current_settings().home)),
        _write_extension,
        own_machine=True,
    ),
)
