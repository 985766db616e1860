"""An open batch: summary, filters, table and detail."""

import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from desktop.batch.query import Summary, select, summarise
from desktop.batch.rows import LABEL_NAMES, Row
from desktop.colours import tone
from desktop.session import Session
from desktop.views.detail import DetailView
from desktop.views.filters import FilterBar
from desktop.views.run_bar import RunBar
from desktop.views.summary import SummaryView
from desktop.views.table import Column, Table
from desktop.views.widgets import down, frame
from desktop.wording import counted, percent
from desktop.worker import Worker


def _sharers(row: Row) -> str:
    return f"{row.sharers}  ⚑{row.not_credible}" if row.not_credible else str(row.sharers or "")


def _sharers_in_words(row: Row) -> str:
    return f"{counted(row.sharers, 'first post')}, {row.not_credible} by accounts that are not credible"


COLUMNS: list[Column[Row]] = [
    Column("#", lambda row: str(row.number + 1), 6, "number", muted=True),
    Column(
        "Verdict",
        lambda r: r.headline.split(";")[0],
        22,
        "status",
        pill=lambda r: tone(r.status),
        spelled_out=lambda r: r.headline,
    ),
    Column(
        "Probability",
        lambda r: percent(r.probability),
        9,
        "probability",
        meter=lambda r: (r.probability, tone(r.status)),
    ),
    Column("Title", lambda row: row.title, 16, "title", grows=2),
    Column("Site", lambda row: row.site, 13, "site", muted=True),
    Column("Main reason", lambda row: row.reason, 11, "reason", grows=1, muted=True),
    Column("Sharers", _sharers, 6, "sharers", muted=True, spelled_out=_sharers_in_words),
    Column(
        "Label", lambda r: LABEL_NAMES[r.label] if r.label else "", 7, "label", pill=lambda r: tone(r.label)
    ),
]


class ArticlesPage(QWidget):
    selection_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._querying, self._reading = Worker(self), Worker(self)
        self._summary = Summary()
        self._revision = -1
        self._rest = QTimer(self, singleShot=True)
        self.run_bar, self.summary, self.filters = RunBar(session), SummaryView(), FilterBar()
        self.table, self.detail = Table("Results", COLUMNS), DetailView()
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        self.splitter.addWidget(
            frame(down(self.summary, self.filters, self.table, grow=self.table, spacing=10))
        )
        self.splitter.addWidget(self.detail)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.setSizes([1040, 320])
        self.setLayout(down(self.run_bar, self.splitter, grow=self.splitter, spacing=10))

        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.table.selectionModel().currentRowChanged.connect(self._read_current)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.summary.verdicts.picked.connect(lambda status: self.filters.change(status=status))
        self.summary.probabilities.picked.connect(lambda index: self.filters.change(bin=index))
        self.summary.sites.picked.connect(lambda site: self.filters.change(site=site))
        self.filters.changed.connect(self._query_changed)
        self._rest.timeout.connect(self._catch_up)
        session.ticked.connect(self._catch_up)
        session.opened.connect(self._reset)
        for worker in (self._querying, self._reading):
            worker.failed.connect(session.failed)

    @property
    def settled(self) -> bool:
        """Whether the page shows the batch as it is now."""
        batch = self._session.batch
        current = batch is not None and batch.revision == self._revision
        return current and not self._querying.pending and not self._reading.pending

    def _sort(self, place: int, order: Qt.SortOrder) -> None:
        self.filters.change(sort=COLUMNS[place].key, descending=order == Qt.SortOrder.DescendingOrder)

    def _reset(self) -> None:
        self._querying.forget()
        self._revision = -1
        self.table.show_items([])
        self._read_current()
        self.filters.clear_filters()

    def _query_changed(self) -> None:
        self._refresh(to_top=True)

    def _catch_up(self) -> None:
        batch = self._session.batch
        if batch and batch.revision != self._revision:
            self.table.viewport().update()
            if not self._rest.isActive() and not self._querying.pending:
                self._refresh(to_top=False)

    def _refresh(self, to_top: bool) -> None:
        batch, query, began = self._session.batch, self.filters.query, time.monotonic()
        if batch is None:
            return
        revision, known = batch.revision, self._summary if batch.revision == self._revision else None

        def show(found: tuple[list[int], Summary]) -> None:
            order, self._summary = found
            self._revision = revision
            self.table.show_items(batch.rows, order)
            if to_top:
                self.table.scrollToTop()
            if to_top and self.table.current_number() is None:
                self.table.go_to(0)
            self.summary.show_summary(self._summary, query)
            self.filters.show_summary(self._summary, len(order))
            self._read_current()
            self.selection_changed.emit()
            # While results stream in, keeping up takes at most a fifth of the time.
            self._rest.start(int(4_000 * (time.monotonic() - began)) if self._session.running else 0)

        self._querying.replace(lambda: (select(batch, query), known or summarise(batch)), show)

    def _read_current(self) -> None:
        batch, number = self._session.batch, self.table.current_number()
        if batch is None or number is None:
            self._reading.forget()
            self.detail.show_entry(None)
        else:
            self._reading.replace(lambda: batch.entry(number), self.detail.show_entry)
