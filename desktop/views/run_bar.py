"""The batch's name, its progress and the buttons that control it."""

import time
from collections import deque

from PySide6.QtWidgets import QWidget

from desktop.batch.summary import Summary
from desktop.session import Session
from desktop.views.widgets import across, button, down, label, progress_bar
from desktop.wording import duration, stories
from ml.schema.display import counted

_RECENT_SECONDS = 60


class RunBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._history: deque[tuple[float, int]] = deque()
        self.name = label(scale=1.35, bold=True)
        self.state = label(tone="muted")
        self.remarks = label(tone="muted", scale=0.92)
        self._summary = Summary()
        self.bar = progress_bar()
        self.bar.setFixedWidth(140)
        self.pause = button("Pause", session.toggle_pause)
        self.cancel = button("Cancel", session.cancel)
        self.retry = button("Retry failed", session.retry_failed)
        self.stop = button("Stop labelling", session.stop_labelling)
        words = down(self.name, self.state, self.remarks, spacing=1)
        self.setLayout(across(words, self.bar, self.stop, self.pause, self.cancel, self.retry, grow=words))
        session.ticked.connect(self._refresh)

    def show_summary(self, summary: Summary) -> None:
        self._summary = summary
        self._refresh()

    def _refresh(self) -> None:
        session, batch = self._session, self._session.batch
        if batch is None:
            return
        total, done = len(batch.rows), len(batch.rows) - batch.waiting
        state = f"{done:,} of {total:,} done" if batch.waiting else self._contents(total)
        if batch.to_retry:
            state += f" · {batch.to_retry:,} failed"
        if (unread := self._summary.statuses.get("failed", 0) - batch.to_retry) > 0:
            state += f" · {unread:,} could not be read"
        if session.running and session.runner:
            doing = self._time_left(batch.waiting) if batch.waiting else session.runner.finishing
            state += f" · {session.runner.delay or doing}"
        else:
            self._history.clear()
            state += " · Paused" if batch.unfinished else ""
        labelling = session.labelling
        if in_bulk := labelling.total > 1:
            total, done = labelling.total, labelling.done
            state = f"Labelling… {done:,} of {total:,}"
        self.name.setText(batch.name)
        self.state.setText(state)
        self.remarks.setText(f"{batch.state.left_out} {batch.state.grouping_note}".strip())
        self.remarks.setVisible(bool(self.remarks.text()))
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.pause.setText("Pause" if session.running else "Resume")
        self.bar.setVisible(batch.waiting > 0 or in_bulk)
        self.stop.setVisible(in_bulk)
        for widget, wanted in (
            (self.pause, batch.unfinished),
            (self.cancel, batch.unfinished),
            (self.retry, batch.to_retry),
        ):
            widget.setVisible(bool(wanted) and not in_bulk)

    def _contents(self, rows: int) -> str:
        summary, words = self._summary, counted(rows, "row")
        words += f" in {stories(summary.stories)}" if 0 < summary.stories < rows else ""
        return words + (f" · {summary.shortlisted:,} shortlisted" if summary.shortlisted else "")

    def _time_left(self, waiting: int) -> str:
        """At the recent pace, since links are far slower than the texts that go first."""
        now, history = time.monotonic(), self._history
        if history and waiting > history[-1][1]:
            history.clear()
        if not history or waiting < history[-1][1]:
            history.append((now, waiting))
        while len(history) > 2 and now - history[0][0] > _RECENT_SECONDS:
            history.popleft()
        began, at_first = history[0]
        if at_first == waiting:
            return "Checking…"
        return f"About {duration(max(waiting * (now - began) / (at_first - waiting), 1))} left"
