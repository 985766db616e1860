"""The open batch's sharers, or accounts that were looked up: their badges and the stories behind them."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop.accounts import read_references, references, write_accounts
from desktop.batch.sharers import MAX_LISTED, Spreader, spreaders
from desktop.colours import tone
from desktop.dialogs import files
from desktop.session import Session
from desktop.views.account_record import AccountRecord
from desktop.views.cells import Column
from desktop.views.paste_box import PasteBox
from desktop.views.table import Table
from desktop.views.widgets import across, beside, button, down, frame, label
from desktop.wording import account_name
from desktop.worker import Worker
from ml.schema.display import BADGE_NAMES, counted
from ml.schema.results import AccountResult

CHUNK = 500
_ACCOUNT: Column[AccountResult] = Column("Account", account_name, 26, "account")
_RECORD: list[Column[AccountResult]] = [
    Column(
        "Badge", lambda a: "Failed" if a.error else a.badge_name, 20, "badge", pill=lambda a: tone(a.badge)
    ),
    Column("Record on this server", lambda a: a.error or a.summary, 20, "record", grows=1, ink="muted"),
]
_POINTS: list[Column[AccountResult]] = [
    Column("Real points", lambda a: f"{a.real_points:g}", 11, "real_points"),
    Column("False points", lambda a: f"{a.fake_points:g}", 11, "fake_points"),
]
_HERE: list[Column[Spreader]] = [
    Column("Flagged here", lambda a: f"{a.flagged_here:,}", 11, "flagged_here"),
    Column("Stories here", lambda a: f"{a.stories_here:,}", 11, "stories_here"),
]
# Any other column sorts by the field of its name. The badge's order puts what needs attention first.
_SORT_KEYS: dict[str, Callable[[AccountResult], Any]] = {
    "account": lambda a: account_name(a).casefold(),
    "badge": lambda a: len(BADGE_NAMES) if a.error else list(BADGE_NAMES).index(a.badge),
    "record": lambda a: a.evidence.fake_stories,
}


class AccountsPage(QWidget):
    rows_wanted = Signal(str)  # those that an account shared

    def __init__(self, session: Session, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._session, self._tell = session, tell
        self._listing, self._reading = Worker(self), Worker(self)
        self.results: list[AccountResult] = []
        self._follows_batch = True  # until the user asks for other accounts
        self._revision = -1
        self.title = label(scale=1.35, bold=True)
        self.everyone = button("Show all of the batch's sharers", self.show_sharers, "link")
        hint = "Paste handles or profile links: @name, name.bsky.social, name@mastodon.social"
        self.box = PasteBox("Accounts to look up", hint, lines=1)
        self.box.setAcceptDrops(False)  # the window takes them
        self.box.pasted_too_long.connect(self.search)
        self.look_up = button("Look up", lambda: self.search(self.box.toPlainText()), "primary")
        self._export = button("Export…", self._choose_export)
        self._export.setEnabled(False)
        self.state = label(tone="muted")
        self.table, self.detail = Table("Accounts", [_ACCOUNT, *_POINTS, *_RECORD]), AccountRecord()
        importing = button("Import…", lambda: files.choose_table(self, self.import_file))
        controls = across(self.box, self.look_up, importing, self._export, grow=self.box)
        words = down(self.title, self.state, spacing=1)
        top = across(words, self.everyone, grow=words)
        self.setLayout(
            down(
                beside(frame(down(top, controls, self.table, grow=self.table, spacing=10)), self.detail, 360)
            )
        )
        header = self.table.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.table.selectionModel().currentRowChanged.connect(self._read_current)
        for worker in (self._listing, self._reading):
            worker.failed.connect(session.failed)
        self.table.doubleClicked.connect(self._show_rows)
        self.detail.rows_wanted.connect(self._show_rows)
        self.detail.disputed.connect(self.dispute)
        session.opened.connect(self._reset)
        session.ticked.connect(self._catch_up)
        self._reset()

    def show_sharers(self, numbers: Sequence[int] | None = None, subject: str = "") -> None:
        """Of these rows, or of the whole batch."""
        if (batch := self._session.batch) is None:
            return
        self._follows_batch, self._revision = numbers is None, batch.revision

        def show(found: list[Spreader]) -> None:
            former = self._current()
            self._begin(
                f"Who shared “{subject}”" if subject else f"Who shared the rows of {batch.name}", _HERE
            )
            self.results = list(found)
            self.table.show_items(self.results)
            self._export.setEnabled(bool(found))
            self.state.setText(_described(len(found)))
            keys = [account.account for account in found]
            self.table.go_to(keys.index(former.account) if former and former.account in keys else 0)
            self._sort()

        self._listing.replace(partial(spreaders, batch, numbers), show)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _reset(self) -> None:
        self._listing.forget()
        self._follows_batch, self._revision = True, -1
        self._begin("Accounts", _POINTS)

    def _catch_up(self) -> None:
        batch, is_busy = (
            self._session.batch,
            self._listing.pending or (self._session.running and self.results),
        )
        if (
            batch
            and self._follows_batch
            and self.isVisible()
            and batch.revision != self._revision
            and not is_busy
        ):
            self.show_sharers()

    def _begin(self, title: str, counts: Sequence[Column[Any]]) -> None:
        self.results = []
        self.title.setText(title)
        self.state.setText("Records come from this server's database; no platform is asked.")
        self.everyone.setVisible(not self._follows_batch and self._session.batch is not None)
        self._export.setEnabled(False)
        self.table.show_items(self.results)
        self.table.set_columns([_ACCOUNT, *counts, *_RECORD])
        self._read_current()

    def _current(self) -> AccountResult | None:
        number = self.table.current_number()
        return None if number is None else self.results[number]

    def _show_rows(self) -> None:
        if isinstance(account := self._current(), Spreader):
            self.rows_wanted.emit(account.account)

    def search(self, text: str) -> None:
        self._listing.replace(lambda: references(text), self._start)

    def take(self, data: QMimeData) -> None:
        if paths := files.dropped(data):
            self.import_file(paths[0])
        else:
            self.search(data.text())

    def import_file(self, path: Path) -> None:
        self._listing.replace(lambda: read_references(path), self._start)

    def export(self, path: Path) -> None:
        work = partial(write_accounts, path, list(self.results))
        self._reading.submit(work, lambda _: self._tell(f"Saved {path.name}"))

    def dispute(self, account: str, comment: str) -> None:
        def send() -> None:
            with self._session.connection.client() as client:
                client.dispute(account, comment)

        self._reading.submit(send, lambda _: self._tell("The dispute was sent to the server's admin."))

    def _choose_export(self) -> None:
        files.choose_target(self, "accounts", {".xlsx": "Excel workbook", ".csv": "CSV"}, self.export)

    def _start(self, wanted: list[str]) -> None:
        self._follows_batch = False
        self._begin("Accounts", _POINTS)
        self._take(wanted, [])

    def _take(self, wanted: list[str], found: list[AccountResult]) -> None:
        self.results += found
        done = len(self.results)
        self.table.show_items(self.results)
        self._export.setEnabled(done == len(wanted))
        if done == len(wanted):
            self._sort()
        self.state.setText(
            counted(done, "account") if done == len(wanted) else f"{done:,} of {len(wanted):,}"
        )
        if self.table.current_number() is None:
            self.table.go_to(0)
        if done < len(wanted):
            self._listing.replace(
                partial(self._ask, wanted[done : done + CHUNK]), partial(self._take, wanted)
            )

    def _sort(self) -> None:
        header, results = self.table.horizontalHeader(), self.results
        if (place := header.sortIndicatorSection()) < 0:
            return
        name = self.table.content.columns[place].key
        key, descending = (
            _SORT_KEYS.get(name, attrgetter(name)),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

        def show(order: list[int]) -> None:
            if results is self.results and len(order) == len(results):
                self.table.show_items(results, order)

        self._reading.submit(
            lambda: sorted(range(len(results)), key=lambda n: key(results[n]), reverse=descending), show
        )

    def _ask(self, accounts: list[str], stories: bool = False) -> list[AccountResult]:
        with self._session.connection.client() as client:
            return client.accounts(accounts, stories)

    def _read_current(self) -> None:
        if (listed := self._current()) is None:
            self._reading.forget()
            self.detail.show_hint("Select an account to see the stories behind its badge.")
        else:
            work = partial(self._ask, [listed.account], stories=True)
            self._reading.replace(work, lambda found: self.detail.show_record(found[0], listed))


def _described(sharers: int) -> str:
    if not sharers:
        return "No sharer is known yet. Find Sharers, on the Stories tab, asks the platforms."
    some = f"The first {sharers:,} accounts" if sharers == MAX_LISTED else counted(sharers, "account")
    return f"{some}. Those that shared the most flagged stories come first."
