"""Asking the platforms who shared some links. The cost comes first."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.batch.row_list import RowList
from desktop.dialogs.base import Dialog
from desktop.remote.client import Platform
from desktop.session import Session
from desktop.views.widgets import down, label
from ml.schema.display import counted


class SharersDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, numbers: Sequence[int]) -> None:
        super().__init__(parent, "Find sharers", "Find sharers")
        self._session, self._numbers = session, numbers
        self._links = 0
        self._costs: dict[str, float] = {}
        self.choices: dict[str, QCheckBox] = {}
        self._list = down(spacing=4)
        self.total = label("Asking the server which platforms are ready…", bold=True)
        note = "The rows are checked again with their first posts. Server > Set Up connects a platform."
        self.arrange(label(note, "muted"), self._list, self.total)
        self.go.setEnabled(False)
        self.worker.failed.connect(self.total.hide)
        rows = session.batch.rows if session.batch else RowList()

        def ask() -> tuple[int, list[Platform]]:
            with session.connection.client() as client:
                return len({rows[number].url for number in numbers} - {""}), client.platforms()

        self.worker.submit(ask, self._offer)

    def submit(self) -> None:
        self._session.find_sharers(self._numbers, self._ticked())
        self.accept()

    def _ticked(self) -> list[str]:
        return [name for name, box in self.choices.items() if box.isChecked()]

    def _offer(self, found: tuple[int, list[Platform]]) -> None:
        self._links, platforms = found
        for platform in platforms:
            cost = self._costs[platform.name] = platform.cost_per_link
            price = f"about ${cost:.2f} a link" if cost else "free"
            if platform.ready and platform.daily_cap is not None:
                price += f" (${platform.spent_today:.2f} of today's ${platform.daily_cap:.2f} cap is spent)"
            box = self.choices[platform.name] = QCheckBox(f"{platform.title}: {price}")
            box.setEnabled(platform.ready)
            box.setChecked(platform.ready and not cost)  # spending is never the default
            box.toggled.connect(self._add_up)
            self._list.addWidget(box)
            remark = label(
                platform.learns if platform.ready else platform.needs or "Not connected.", "muted", 0.92
            )
            remark.setContentsMargins(22, 0, 0, 6)
            self._list.addWidget(remark)
        self._add_up()
        self.fit()

    def _add_up(self) -> None:
        cost = self._links * sum(self._costs[name] for name in self._ticked())
        self.total.setText(f"{counted(self._links, 'link')}: {f'about ${cost:,.2f}' if cost else 'no cost'}")
        self.go.setEnabled(bool(self._links and self._ticked()))
