"""The steps of setting up. The command, the API and every client describe them in these words."""

from collections.abc import Callable
from typing import NamedTuple

from ml.support.errors import InputError
from server.database.connection import db
from server.evidence.downloads.download import Progress
from server.evidence.news.following import follow_news
from server.settings import current_settings
from server.setup import downloads, entries, extension
from server.watch import state
from server.watch.settings import watch_settings
from server.watch.status import statement

NO_EXTENSION = "The extension has not connected, so no page is checked as you browse."


class Step(NamedTuple):
    name: str
    title: str
    about: Callable[[], str]  # what it downloads or changes
    lack: Callable[[], str | None]  # what is still missing and what follows from that; None once it is done
    run: Callable[[Progress], str]  # says what it did
    is_default: Callable[[], bool] = lambda: True  # otherwise it is done only on request
    is_slow: bool = False  # runs as a job
    own_machine: bool = False  # means nothing on a team's server

    @property
    def job_key(self) -> str:
        """A second request joins the job that has this key."""
        return f"set up {self.name}"


def step_named(name: str) -> Step:
    return next(step for step in STEPS if step.name == name)


def do(step: Step, progress: Progress = lambda done, message: None) -> str:
    """Raises `InputError` unless the step is really done afterwards."""
    outcome = step.run(progress)
    db.session.commit()
    if lack := step.lack():
        raise InputError(f"{outcome} {lack}")
    return outcome


def _start_watch(_: Progress) -> str:
    state.turn_on()
    return "Watch is on. It runs with the server."


def _login_lack() -> str | None:
    if all(entry.is_current() for entry in entries.wanted_entries(current_settings())):
        return None
    return "The server does not start at login, so Factlight stops working after a restart."


def _write_extension(_: Progress) -> str:
    return f"The extension is in {extension.write(extension.folder_in(current_settings().home))}."


STEPS = (
    Step(
        "ratings",
        "Site ratings",
        lambda: (
            "Downloads two published lists of news sites, by Lin et al. and CRED-1 (about 1 MB), "
            "and refreshes them every week."
        ),
        downloads.ratings_lack,
        downloads.fetch_ratings,
        is_slow=True,
    ),
    Step(
        "factchecks",
        "Fact-checks",
        downloads.about_fact_checks,
        downloads.fact_checks_lack,
        downloads.fetch_fact_checks,
        is_slow=True,
    ),
    Step(
        "news",
        "Recent news",
        downloads.about_news,
        downloads.news_lack,
        follow_news,
        is_default=downloads.has_news_feeds,
        is_slow=True,
    ),
    Step(
        "voice",
        "Voice notes",
        downloads.about_voice,
        downloads.voice_lack,
        downloads.fetch_voice,
        is_default=lambda: False,
        is_slow=True,
    ),
    Step(
        "watch",
        "Watch",
        lambda: "\n\n".join(statement(watch_settings())),
        lambda: None if state.is_on() else "Watch is off.",
        _start_watch,
        is_default=lambda: False,
    ),
    Step(
        "autostart",
        "Start at login",
        lambda: (
            "Starts the server whenever you log in, without a window or an administrator's rights. "
            "If the desktop app is installed, it also adds that to your menu."
        ),
        _login_lack,
        lambda _: entries.install(current_settings()),
        own_machine=True,
    ),
    Step(
        "extension",
        "Browser extension",
        lambda: "Writes the extension into the data folder, and shows how to load it in your browser.",
        lambda: None if extension.is_written(extension.folder_in(current_settings().home)) else NO_EXTENSION,
        _write_extension,
        own_machine=True,
    ),
)
