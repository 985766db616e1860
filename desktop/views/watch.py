"""The server's rising stories, and sending them to a batch."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.batch.reasons import main_reason
from desktop.batch.rows import host
from desktop.batch.sources import save_new
from desktop.batch.store import Batch
from desktop.remote.client import Client
from desktop.session import Session
from desktop.views.cells import Column
from desktop.views.grounds import first_posts, grounds, remarks
from desktop.views.panel import Panel, heading, link
from desktop.views.spread import SpreadPlot
from desktop.views.table import Table
from desktop.views.widgets import Item, across, beside, button, confirm, down, frame, label
from desktop.wording import ago, finding, one_line, short_heading, stories
from desktop.worker import Worker
from ml.schema.parts import Part
from ml.schema.watch import WatchedStory, WatchList

REFRESH_SECONDS = 15
_SPANS = {"1h": "Last hour", "24h": "Last 24 hours", "3d": "Last 3 days", "7d": "Last week"}


def _title(story: WatchedStory) -> str:
    return short_heading(story.title or story.url or "")


COLUMNS: list[Column[WatchedStory]] = [
    Column(
        "Verdict",
        lambda story: finding(story.verdict, story.ground),
        31,
        below=lambda story: story.strength,
        pill=lambda story: story.tone,
        solid=lambda story: story.ground == "ruling",
    ),
    Column("Story and main reason", _title, 22, grows=1, below=lambda story: one_line(main_reason(story))),
    Column(
        "Site, first seen", lambda story: host(story.url or ""), 16, below=lambda story: ago(story.first_seen)
    ),
    Column("Reach", lambda story: story.reach, 20),
]


class WatchPage(QWidget):
    account_chosen = Signal(str)

    def __init__(self, session: Session, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._session, self._tell = session, tell
        self._asking, self._acting = Worker(self), Worker(self)
        self.found: WatchList | None = None
        self._shown: WatchedStory | None = None
        self.state = label("Asking the server…", "muted")
        self.switch = button("Turn on…", self._switch)
        self.topic = QLineEdit(placeholderText="Topic, such as vaccines", maxLength=100)
        self.topic.setAccessibleName("Topic")
        self.since = QComboBox()
        self.since.setAccessibleName("Shared within")
        for span, name in _SPANS.items():
            self.since.addItem(name, span)
        self.since.setCurrentIndex(1)
        self.dismiss = button("Dismiss", self._dismiss)
        self.add = button("Add to the open batch", self._add)
        self.start = button("Start a batch", self._start, "primary")
        self.table, self.detail = Table("Rising stories", COLUMNS, lines=2), Panel()
        words = down(label("Rising stories", scale=1.35, bold=True), self.state, spacing=1)
        controls = across(self.topic, self.since, self.dismiss, self.add, self.start, grow=self.topic)
        top = across(words, self.switch, grow=words)
        self.setLayout(
            down(
                beside(frame(down(top, controls, self.table, grow=self.table, spacing=10)), self.detail, 360)
            )
        )

        self._clock = QTimer(self, interval=1000 * REFRESH_SECONDS)
        typing = QTimer(self, singleShot=True, interval=400)
        self.topic.textEdited.connect(lambda: typing.start())
        for changed in (self._clock.timeout, typing.timeout, self.since.activated):
            changed.connect(self.refresh)
        self.table.selectionModel().selectionChanged.connect(self._show_current)
        self._asking.failed.connect(self.state.setText)
        self._acting.failed.connect(session.failed)
        self._show_current()

    def refresh(self) -> None:
        since, topic = self.since.currentData(), self.topic.text().strip() or None
        self._asking.replace(self._session.call(lambda client: client.watched(since, topic)), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()

    def _selected(self) -> list[WatchedStory]:
        return [self.table.content.items[number] for number in self.table.selected_numbers()]

    def _show(self, found: WatchList) -> None:
        chosen, self.found = {story.id for story in self._selected()}, found
        state = [found.status.summary, *found.status.warnings]
        state += [found.outside_topics.summary] if found.outside_topics else []
        state += (
            [f"These are the {stories(len(found.stories))} that are most pressing."] if found.more else []
        )
        state += [] if found.status.has_ratings else ["Without site ratings, accounts get no records."]
        self.state.setText(" ".join(state))
        self.switch.setText("Turn off" if found.status.on else "Turn on…")
        scrolled = self.table.verticalScrollBar().value()
        self.table.show_items(found.stories)
        still = [number for number, story in enumerate(found.stories) if story.id in chosen]
        self.table.choose(still[0] if still else 0, set(still))
        self.table.verticalScrollBar().setValue(scrolled)
        self._show_current()

    def _show_current(self) -> None:
        selected, role = self._selected(), self._session.role
        self.switch.setVisible(self.found is not None and role == "admin")
        self.start.setEnabled(bool(selected))
        self.add.setEnabled(bool(selected and self._session.batch))
        self.dismiss.setEnabled(bool(selected) and role != "reader")
        story, former = selected[0] if selected else None, self._shown
        self._shown = story
        if story is None:
            is_off = self.found and not self.found.status.on
            self.detail.show_hint(
                "When Watch is on, it finds the links that people are starting to share, and checks them."
                if is_off
                else "Stories appear here once people share them."
            )
        elif story != former:
            self.detail.show_parts(self._story(story), keep_place=bool(former and former.id == story.id))

    def _story(self, story: WatchedStory) -> Iterator[Item]:
        yield label(story.headline, story.tone, 1.1, bold=True)
        yield label(_title(story), scale=1.2, bold=True)
        yield from link(host(story.url or ""), story.url)
        yield from remarks(story, story.strength)
        if story.spread:
            yield heading("Spread over time")
            yield (plot := SpreadPlot())
            plot.show_totals([(at.timestamp(), total) for at, total in story.spread])
        yield from grounds(story)
        if story.sharers:
            yield heading("First posts" if story.first_posts_known else "Posts seen")
            yield from first_posts(story.sharers, self.account_chosen.emit)

    def _act(self, action: Callable[[Client], object]) -> None:
        self._acting.submit(self._session.call(action), lambda _: self.refresh())

    def _switch(self) -> None:
        if self.found and not self.found.status.on:
            turn_on = partial(self._act, lambda client: client.switch_watch(True))
            confirm(self, "\n\n".join(self.found.status.statement), "Turn Watch on", turn_on)
        else:
            self._act(lambda client: client.switch_watch(False))

    def _dismiss(self) -> None:
        for story in self._selected():
            self._act(partial(Client.dismiss, story_id=str(story.id)))

    def _inputs(self) -> list[Part]:
        return [
            Part(
                {"url": s.url},
                {"Shares": s.posts + s.reposts, "First seen": f"{s.first_seen:%Y-%m-%d %H:%M}"},
            )
            for s in self._selected()
        ]

    def _start(self) -> None:
        self._acting.submit(
            partial(save_new, self._session.folder, "From Watch", self._inputs()), self._session.open
        )

    def _add(self) -> None:
        wanted = self._inputs()

        def add(batch: Batch) -> None:
            present = {row.url for row in batch.rows}
            batch.add([given for given in wanted if given.article["url"] not in present])

        self._session.change(add, then_run=True)
        self._tell(f"Sent {stories(len(wanted))} to the batch")
