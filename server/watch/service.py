"""Running Watch beside a server or a worker. Until it is turned on, this only asks once a second."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from server.watch import state
from server.watch.lease import Lease
from server.watch.threads import Loops, TaskPool


class Watch:
    """The process that holds the lease listens. All those with `checks` share the checking."""

    def __init__(self, app: Flask, checks: bool = True) -> None:
        self._app, self._checks = app, checks
        self._lease = Lease()
        self._supervisor = Loops(app)
        self._supervising: Thread | None = None
        self._roles: dict[Callable[[Loops], None], Loops] = {}

    def start(self) -> None:
        self._supervising = self._supervisor.add(self._supervise, 1)

    def stop(self) -> None:
        self._supervisor.stop()
        if self._supervising:
            self._supervising.join(timeout=2)
        with suppress(SQLAlchemyError), self._app.app_context():
            self._set_roles({})

    def _supervise(self) -> None:
        on = state.is_on()
        has_data = on is not None  # stored stories follow labels and expire even once Watch is off
        self._set_roles(
            {
                self._listen: bool(on) and self._lease.take(),
                self._check: bool(on) and self._checks,
                self._rejudge: has_data and self._checks,
                self._expire: has_data,
            }
        )

    def _set_roles(self, wanted: dict[Callable[[Loops], None], bool]) -> None:
        for role in [role for role in self._roles if not wanted.get(role)]:
            self._roles.pop(role).stop()
            if role == self._listen:
                self._lease.release()
        for role in [role for role in wanted if wanted[role] and role not in self._roles]:
            self._roles[role] = Loops(self._app)
            # A role's imports take seconds, and this thread has to go on renewing the lease meanwhile.
            TaskPool(self._app, 1).start("start", role, self._roles[role])

    def _listen(self, loops: Loops) -> None:
        from server.watch.stream import PAUSE, StreamReader

        reader = StreamReader(self._lease.name)
        loops.add(reader.step, PAUSE, on_stop=reader.close)

        from server.watch.polling import Poller
        from server.watch.sources.collected import mirror_deletions
        from server.watch.vetting import RecordVetter
        from server.watch.webhook import Webhook

        loops.add(Poller(self._app).step, 1)
        loops.add(mirror_deletions, 60)
        loops.add(Webhook().send_next, 0.5)
        loops.add(RecordVetter(self._app).step, 1)

    def _check(self, loops: Loops) -> None:
        from server.retraining.versions import warm_up
        from server.watch.checking import Checker
        from server.watch.rejudging import notice_new_evidence, notice_new_reports

        loops.add(Checker(self._app).step, 0.2)
        loops.add(notice_new_evidence, 3)
        loops.add(notice_new_reports, 1_800)  # seldom, as reports arrive all day
        warm_up()

    def _rejudge(self, loops: Loops) -> None:
        from server.watch.rejudging import judge_stale

        loops.add(judge_stale, 1)

    def _expire(self, loops: Loops) -> None:
        from server.watch.expiry import Expiry

        loops.add(Expiry().step, 3)
