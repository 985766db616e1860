"""Running Watch beside a server or a worker. Until it is turned on, this only asks once a second."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from threading import Event, Thread

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from server.watch import state
from server.watch.threads import Errands, repeat


class Watch:
    """Every process offers to listen, and one is chosen. Those with `checks` share the checking."""

    def __init__(self, app: Flask, checks: bool = True) -> None:
        self._app, self._checks = app, checks
        self._name = token_hex(8)
        self._ended = Event()
        self._supervisor: Thread | None = None
        self._crews: dict[str, _Crew] = {}

    def start(self) -> None:
        self._supervisor = repeat(self._app, self._supervise, 1, self._ended)

    def stop(self) -> None:
        self._ended.set()
        if self._supervisor:
            self._supervisor.join(timeout=2)
        with suppress(SQLAlchemyError), self._app.app_context():
            self._staff(ever_on=False, on=False, listening=False)

    def _supervise(self) -> None:
        on = state.is_on()
        self._staff(ever_on=on is not None, on=bool(on), listening=bool(on) and state.hold(self._name))

    def _staff(self, ever_on: bool, on: bool, listening: bool) -> None:
        was_listening = "listening" in self._crews
        wanted = {
            "listening": (listening, self._listen),
            "checking": (on and self._checks, self._check),
            "forgetting": (ever_on, self._forget),  # what was stored expires even once Watch is off
        }
        for name, (is_wanted, duties) in wanted.items():
            if is_wanted and name not in self._crews:
                self._crews[name] = _Crew(self._app, duties)
            elif not is_wanted and name in self._crews:
                self._crews.pop(name).dismiss()
        if was_listening and not listening:
            state.release(self._name)

    def _listen(self, crew: "_Crew") -> None:
        from server.watch.stream import PAUSE, StreamHolder

        holder = StreamHolder(self._name)
        crew.add(holder.step, PAUSE, afterwards=holder.close)

        from server.watch.polling import Poller
        from server.watch.sources.collected import mirror_deletions

        crew.add(Poller(self._app).step, 1)
        crew.add(mirror_deletions, 60)

    def _check(self, crew: "_Crew") -> None:
        from server.retraining.versions import warm_up
        from server.watch import alerts, new_evidence
        from server.watch.checking import Checker

        crew.add(Checker(self._app).step, 0.2)
        crew.add(alerts.send_next, 1)
        crew.add(new_evidence.notice, 3)
        warm_up()

    def _forget(self, crew: "_Crew") -> None:
        from server.watch.forgetting import tidy_if_due

        crew.add(tidy_if_due, 3)


class _Crew:
    """Duties that start and end together. They are set up aside, as imports outlast a lease."""

    def __init__(self, app: Flask, set_up: Callable[["_Crew"], None]) -> None:
        self._app, self._dismissed = app, Event()
        Errands(app, 1).start("set up", set_up, self)

    def add(
        self, duty: Callable[[], object], pause: float, afterwards: Callable[[], None] | None = None
    ) -> None:
        repeat(self._app, duty, pause, self._dismissed, afterwards)

    def dismiss(self) -> None:
        self._dismissed.set()
