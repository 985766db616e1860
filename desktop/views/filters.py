"""The search box and the filters above the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.batch.query import Query, Summary, bin_name
from desktop.batch.rows import STATUS_NAMES
from desktop.views.widgets import across, button, label


class _Choice(QComboBox):
    def event(self, event: QEvent) -> bool:
        """Typing a site's name must not reach the keys that label rows."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.text().isalpha() and not event.modifiers())
            return True
        return super().event(event)


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.query = Query()
        self.search = QLineEdit(placeholderText="Search titles, texts, links and your columns", maxLength=200)
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName("Search")
        typing = QTimer(self, singleShot=True, interval=200)
        typing.timeout.connect(lambda: self.change(search=self.search.text()))
        self.search.textEdited.connect(lambda: typing.start())
        self.verdict = self._choice("status", "All verdicts")
        self.site = self._choice("site", "All sites")
        self.count = label(tone="muted", wrap=False)
        self.clear = button("Show all", self.clear_filters, "link")
        self._range = button("", lambda: self.change(bin=None))
        self.setLayout(
            across(
                self.search, self.verdict, self.site, self._range, self.count, self.clear, grow=self.search
            )
        )

    def change(self, **changes: Any) -> None:
        self.query = replace(self.query, **changes)
        self.changed.emit()

    def clear_filters(self) -> None:
        self.search.clear()
        self.query = self.query.unfiltered()
        self.changed.emit()

    def show_summary(self, summary: Summary, shown: int) -> None:
        query, total = self.query, sum(summary.statuses.values())
        _offer(self.verdict, list(STATUS_NAMES.items()), query.status)
        sites = sorted({site for site, _ in summary.sites} | ({query.site} if query.site else set()))
        _offer(self.site, [(site, site) for site in sites], query.site)
        self.count.setText(f"{shown:,} of {total:,}")
        self._range.setText("" if query.bin is None else f"{bin_name(query.bin)}  ×")
        self._range.setVisible(query.bin is not None)
        self.count.setVisible(query.filters)
        self.clear.setVisible(query.filters)

    def _choice(self, key: str, everything: str) -> QComboBox:
        box = _Choice(minimumContentsLength=16, maxVisibleItems=20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, keys still go to the table
        box.setAccessibleName(f"Filter by {key}")
        box.addItem(everything, None)
        box.activated.connect(lambda: self.change(**{key: box.currentData()}))
        return box


def _offer(box: QComboBox, options: Sequence[tuple[str, str]], chosen: str | None) -> None:
    if box.view().isVisible():
        return  # the user is choosing
    if [box.itemData(place) for place in range(1, box.count())] != [key for key, _ in options]:
        box.model().removeRows(1, box.count() - 1)
        for key, name in options:
            box.addItem(name, key)
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 32, 480))
    box.setCurrentIndex(max(box.findData(chosen), 0))
