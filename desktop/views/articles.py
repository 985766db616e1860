"""An open batch: summary, filters, table and detail."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from desktop.batch.details import LineDetails, details_of
from desktop.batch.query import Listing, select
from desktop.batch.sharers import Network, network_of
from desktop.batch.summary import Summary, summarise
from desktop.session import Session
from desktop.views.detail import DetailView
from desktop.views.filters import FilterBar
from desktop.views.queue import Queue
from desktop.views.ruling_offer import RulingOffer
from desktop.views.run_bar import RunBar
from desktop.views.summary import SummaryView
from desktop.views.widgets import across, beside, down, frame
from desktop.worker import Worker


class ArticlesPage(QWidget):
    selection_changed = Signal()

    def __init__(self, session: Session, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._session = session
        self._querying, self._reading = Worker(self), Worker(self)
        self._counts: tuple[Summary, Network | None] = Summary(), None
        self._revision = -1
        self._order_is_provisional = False  # the order is of a run that was still going
        self._reach_column: str | None = None
        self._cooldown = QTimer(self, singleShot=True)
        self.run_bar, self.summary, self.filters = RunBar(session), SummaryView(), FilterBar()
        self.table, self.detail = Queue(), DetailView()
        self.ruling_offer = RulingOffer(session, tell)
        self.pictures = QTabBar(drawBase=False)
        for name in ("Overview", "Who spreads it"):
            self.pictures.addTab(name)
        top = across(self.run_bar, self.pictures, grow=self.run_bar, spacing=20)
        main = down(
            top, self.summary, self.filters, self.table, self.ruling_offer, grow=self.table, spacing=10
        )
        self.splitter = beside(frame(main), self.detail, 340)
        self.setLayout(down(self.splitter))

        self.table.sorted.connect(
            lambda key, descending: self.filters.change(sort=key, descending=descending)
        )
        self.table.selectionModel().currentRowChanged.connect(self._read_current)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.summary.picked.connect(lambda changes: self.filters.change(**changes))
        self.pictures.currentChanged.connect(self._switch_pictures)
        self.filters.changed.connect(lambda: self._refresh(to_top=True))
        self.detail.row_actions.note.written.connect(
            lambda number, note: session.change(lambda batch: batch.set_fields([number], note=note))
        )
        self._cooldown.timeout.connect(self._catch_up)
        session.leaving.connect(self.detail.row_actions.note.leave_batch)
        session.ticked.connect(self._catch_up)
        session.opened.connect(self._reset)
        for worker in (self._querying, self._reading):
            worker.failed.connect(session.failed)

    @property
    def settled(self) -> bool:
        """Whether the page shows the batch as it is now."""
        busy = self._querying.pending or self._reading.pending
        return self._session.batch is not None and not self._is_behind() and not busy

    def show_pictures(self, wanted: bool) -> None:
        self.summary.setVisible(wanted)
        self.pictures.setVisible(wanted)

    def _switch_pictures(self, place: int) -> None:
        self.summary.show_spreading(bool(place))
        self._refresh(to_top=False)

    def _reset(self) -> None:
        self._querying.forget()
        self._revision = -1
        self.table.empty()
        self._read_current()
        self.filters.start_afresh()

    def _is_behind(self) -> bool:
        batch = self._session.batch
        run_has_ended = self._order_is_provisional and not self._session.running
        return batch is not None and (batch.revision != self._revision or run_has_ended)

    def _catch_up(self) -> None:
        self._order_is_provisional |= self._session.running
        if self._is_behind():
            self.table.viewport().update()
            if not self._cooldown.isActive() and not self._querying.pending:
                self._refresh(to_top=False)

    def _refresh(self, to_top: bool) -> None:
        batch, query, began = self._session.batch, self.filters.query, time.monotonic()
        if batch is None:
            return
        revision, running, reach = batch.revision, self._session.running, batch.state.reach_column
        # A label must not move the row that the user is on, so the queue keeps its order meanwhile.
        reorders = (
            to_top or self._order_is_provisional or reach != self._reach_column or query.sort != "attention"
        )
        kept = () if reorders else self.table.listing.lines
        summary, network = self._counts if revision == self._revision else (None, None)
        wants_network = self.pictures.currentIndex() == 1

        def find() -> tuple[Listing, Summary, Network | None]:
            drawn = network or (network_of(batch) if wants_network else None)
            return select(batch, query, kept), summary or summarise(batch), drawn

        def show(found: tuple[Listing, Summary, Network | None]) -> None:
            listing, self._counts = found[0], found[1:]
            in_use = self.table.touched or self.detail.row_actions.note.hasFocus()
            starts_at_top = self._order_is_provisional and not running and not in_use
            self._revision, self._order_is_provisional, self._reach_column = revision, running, reach
            self.table.show_listing(batch, listing, found[1], query)
            if to_top:
                self.table.scrollToTop()
            if starts_at_top or (to_top and self.table.current_number() is None):
                self.table.go_to(0)
            self._show_counts(listing)
            # While results stream in, keeping up takes at most a fifth of the time.
            self._cooldown.start(int(4_000 * (time.monotonic() - began)) if self._session.running else 0)

        self._querying.replace(find, show)

    def _show_counts(self, listing: Listing) -> None:
        (summary, network), query = self._counts, self.filters.query
        self.summary.show_summary(summary, query)
        self.summary.network.show_network(network or Network(), query.account or query.story)
        self.filters.show_summary(summary, listing.matches)
        self.run_bar.show_summary(summary)
        self._read_current()
        self.selection_changed.emit()

    def _read_current(self) -> None:
        batch, number = self._session.batch, self.table.current_number()
        if batch is None or number is None:
            self._reading.forget()
            self._show_details(None)
        else:
            self._reading.replace(lambda: details_of(batch, number), self._show_details)

    def _show_details(self, found: LineDetails | None) -> None:
        self.detail.show_details(found)
        self.summary.spread.show_posts(found.posts if found else (), self.filters.query.account)
