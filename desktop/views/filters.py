"""The search box and the filters above the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.batch.query import SUBSETS, Query
from desktop.batch.summary import Summary
from desktop.views.widgets import across, button, label
from desktop.wording import STATUS_NAMES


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
        self.search = QLineEdit(placeholderText="Search texts, links and notes", maxLength=200)
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName("Search")
        typing = QTimer(self, singleShot=True, interval=200)
        typing.timeout.connect(lambda: self.change(search=self.search.text()))
        self.search.textEdited.connect(lambda: typing.start())
        self.verdict = self._choice("status", "All verdicts")
        self.site = self._choice("site", "All sites")
        self.subset = self._choice("subset", "All rows")
        self.count = label(tone="muted", wrap=False)
        self.clear = button("Show all", self.clear_filters, "link")
        self.pressing = button(
            "Most pressing first", lambda: self.change(sort="attention", descending=True), "link"
        )
        lists = (self.subset, self.verdict, self.site)
        self.setLayout(across(self.search, *lists, self.count, self.clear, self.pressing, grow=self.search))

    def change(self, **changes: Any) -> None:
        self.query = replace(self.query, **changes)
        self.changed.emit()

    def show_only(self, **filters: Any) -> None:
        self.search.clear()
        self.query = self.query.unfiltered()
        self.change(**filters)

    def clear_filters(self) -> None:
        self.show_only()

    def start_afresh(self) -> None:
        self.show_only(sort="attention", descending=True)

    def show_summary(self, summary: Summary, shown: int) -> None:
        query, total = self.query, sum(summary.statuses.values())
        _offer(self.subset, [(key, name) for key, (name, _) in SUBSETS.items()], query.subset)
        _offer(self.verdict, list(STATUS_NAMES.items()), query.status)
        sites = sorted({*summary.sites, query.site or ""} - {""})
        _offer(self.site, [(site, site) for site in sites], query.site)
        picked = " by one account" if query.account else " in one story" if query.story is not None else ""
        self.count.setText(f"{shown:,} of {total:,}{picked}")
        self.count.setVisible(query.filters)
        self.clear.setVisible(query.filters)
        self.pressing.setVisible(query.sort != "attention")

    def _choice(self, key: str, everything: str) -> QComboBox:
        box = _Choice(minimumContentsLength=11, maxVisibleItems=20)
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
