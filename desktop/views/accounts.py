"""Looking up accounts: badges, points and the stories behind them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QInputDialog, QSplitter, QWidget

from desktop.accounts import read_references, references, write_accounts
from desktop.batch.rows import host, one_line
from desktop.colours import tone
from desktop.dialogs import files
from desktop.session import Session
from desktop.views.paste_box import PasteBox
from desktop.views.sheet import Sheet, heading, link
from desktop.views.table import Column, Table
from desktop.views.widgets import STRETCH, Item, across, button, down, frame, label
from desktop.wording import BADGE_NAMES, counted
from desktop.worker import Worker
from ml.records import AccountResult

CHUNK = 500
SHOWN_STORIES = 50
_GROUNDS = {
    "fake": "False story",
    "real": "Real story",
    "low_rated_site": "Link to a low-rated site",
    "rated_site": "Link to a rated site",
}
COLUMNS: list[Column[AccountResult]] = [
    Column("Account", lambda a: a.account, 30),
    Column(
        "Badge", lambda a: "Failed" if a.error else BADGE_NAMES[a.badge], 18, pill=lambda a: tone(a.badge)
    ),
    Column("Real points", lambda a: f"{a.real_points:g}", 11),
    Column("False points", lambda a: f"{a.fake_points:g}", 11),
    Column("Record", lambda a: a.error or a.summary, 20, grows=1, muted=True),
]
# For each column. The badge's order puts what needs attention first.
_SORT_KEYS: list[Callable[[AccountResult], Any]] = [
    lambda a: a.account.casefold(),
    lambda a: len(BADGE_NAMES) if a.error else list(BADGE_NAMES).index(a.badge),
    lambda a: a.real_points,
    lambda a: a.fake_points,
    lambda a: a.evidence.fake_stories,
]


class AccountsPage(QWidget):
    def __init__(self, session: Session, tell: Callable[[str], object]) -> None:
        super().__init__()
        self._session, self._tell = session, tell
        self._listing, self._reading = Worker(self), Worker(self)
        self.results: list[AccountResult] = []
        hint = "Paste handles or profile links: @name, name.bsky.social, name@mastodon.social"
        self.box = PasteBox("Accounts to look up", hint, lines=3)
        self.box.setAcceptDrops(False)  # the window takes them
        self.box.flooded.connect(self.search)
        self.look_up = button("Look up", lambda: self.search(self.box.toPlainText()), "primary")
        self._export = button("Export…", self._choose_export)
        self._export.setEnabled(False)
        self.state = label("Records come from this server's database; no platform is asked.", "muted")
        self.table, self.detail = Table("Accounts", COLUMNS), Sheet()
        importing = button("Import…", lambda: files.choose_table(self, self.import_file))
        controls = across(self.look_up, importing, self._export, self.state, grow=self.state)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(frame(down(self.box, controls, self.table, grow=self.table, spacing=10)))
        splitter.addWidget(self.detail)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1040, 360])
        self.setLayout(down(splitter))
        header = self.table.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.table.selectionModel().currentRowChanged.connect(self._read_current)
        for worker in (self._listing, self._reading):
            worker.failed.connect(session.failed)
        self._read_current()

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
        self.results = []
        self._take(wanted, [])
        self._read_current()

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
        key, descending = _SORT_KEYS[place], header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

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
        if (number := self.table.current_number()) is None:
            self._reading.forget()
            self.detail.show_hint("Select an account to see the stories behind its badge.")
        else:
            work = partial(self._ask, [self.results[number].account], stories=True)
            self._reading.replace(work, lambda found: self.detail.show_parts(self._record(found[0])))

    def _record(self, account: AccountResult) -> Iterator[Item]:
        yield label(
            "Failed" if account.error else BADGE_NAMES[account.badge], tone(account.badge), 1.1, bold=True
        )
        yield label(one_line(account.handle or account.account), scale=1.3, bold=True)
        yield label(account.error or account.summary)
        if not account.stories:
            return
        yield across(button("Dispute this record…", partial(self._ask_why, account.account), "link"), STRETCH)
        yield heading("Stories")
        for story in account.stories[:SHOWN_STORIES]:
            ground = label(_GROUNDS[story.ground], tone(story.ground), 0.92, bold=True)
            title = label(one_line(story.title or story.url or "Untitled"))
            yield down(ground, title, *link(host(story.url or ""), story.url), spacing=1)
        if len(account.stories) > SHOWN_STORIES:
            yield label(f"And {len(account.stories) - SHOWN_STORIES:,} more.", "muted")

    def _ask_why(self, account: str) -> None:
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Dispute this record")
        dialog.setLabelText("What is wrong with it? The server's admin will read this.")
        dialog.textValueSelected.connect(lambda comment: self.dispute(account, comment))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
