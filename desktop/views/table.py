"""One table for every list in the app, quick at 100,000 rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from desktop.theme import colour
from desktop.views.widgets import tooltip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_ROOT = QModelIndex()
_KEPT_SELECTION = 2_000  # a larger one would be slow to find again in a new order


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], str]
    width: int  # in characters
    key: str = ""
    grows: int = 0  # its share of the room that is left
    muted: bool = False
    spelled_out: Callable[[T], str] | None = None  # for its tooltip and for screen readers
    pill: Callable[[T], str] | None = None  # its tone
    meter: Callable[[T], tuple[float | None, str]] | None = None  # its share and tone


class Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.items: Sequence[Any] = []
        self.order: Sequence[int] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        titled = orientation == Qt.Orientation.Horizontal and role in _TEXT_ROLES
        return self.columns[section].title if titled else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role not in _TEXT_ROLES and role != Qt.ItemDataRole.ToolTipRole:
            return None
        column, item = self.columns[index.column()], self.items[self.order[index.row()]]
        text = (column.spelled_out or column.text)(item)
        return text if role in _TEXT_ROLES else tooltip(text)


class Table(QTableView):
    """Shows `items` in the given order; a position is a place on screen, a number a place in `items`."""

    def __init__(self, name: str, columns: Sequence[Column[Any]]) -> None:
        super().__init__()
        self.content = Model(columns, self)
        self.setModel(self.content)
        self.setItemDelegate(_Cells(self.content))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 16)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        # With the table's own selection, the header would test every row of it at each paint.
        header.setSelectionModel(QItemSelectionModel(self.content, self))
        self.set_columns(columns)

    def set_columns(self, columns: Sequence[Column[Any]]) -> None:
        self.content.beginResetModel()
        self.content.columns, self.content.order = columns, []
        self.content.endResetModel()
        for place, column in enumerate(columns):
            self.setColumnWidth(place, self._pixels(column.width))
        self._share_room()

    def show_items(self, items: Sequence[Any], order: Sequence[int] | None = None) -> None:
        """The selection and the scroll position outlast a new order of the same items."""
        model, order = self.content, range(len(items)) if order is None else order
        same = items is model.items
        if same and order == model.order:
            self.viewport().update()
            return
        current, selected = (self.current_number(), self.selected_numbers()) if same else (None, [])
        scrolled = self.verticalScrollBar().value() if same else 0
        model.beginResetModel()
        model.items, model.order = items, order
        model.endResetModel()
        self.updateGeometries()
        self._restore(current, set(selected if len(selected) <= _KEPT_SELECTION else []))
        self.verticalScrollBar().setValue(scrolled)

    def current_number(self) -> int | None:
        position = self.currentIndex().row()
        return self.content.order[position] if position >= 0 else None

    def selected_numbers(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = sorted((span.top(), span.bottom()) for span in map(selection.at, range(selection.count())))
        return [number for top, bottom in spans for number in self.content.order[top : bottom + 1]]

    def go_to(self, position: int) -> None:
        if 0 <= position < len(self.content.order):
            flags = QItemSelectionModel.SelectionFlag
            index = self.content.index(position, 0)
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Holds Python's lock for the whole paint; otherwise each cell would queue for it behind a worker.
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def keyboardSearch(self, search: str) -> None:
        """Letters label rows, and Qt's search would read every row on the UI thread."""

    def _pixels(self, characters: int) -> int:
        return characters * self.fontMetrics().horizontalAdvance("n") + 16

    def _share_room(self) -> None:
        """Qt's own stretching would squeeze a title to nothing in a narrow window."""
        elastic = {place: column for place, column in enumerate(self.content.columns) if column.grows}
        spare = self.viewport().width() - self.horizontalHeader().length()
        spare += sum(self.columnWidth(place) - self._pixels(c.width) for place, c in elastic.items())
        shares = sum(column.grows for column in elastic.values())
        for place, column in elastic.items():
            self.setColumnWidth(place, self._pixels(column.width) + max(spare, 0) * column.grows // shares)

    def _restore(self, current: int | None, selected: set[int]) -> None:
        if current is None:
            return
        model, selection, flags = self.content, QItemSelection(), QItemSelectionModel.SelectionFlag
        selected = selected or {current}
        for position in [p for p, number in enumerate(model.order) if number in selected]:
            selection.select(model.index(position, 0), model.index(position, len(model.columns) - 1))
        if current in model.order:
            self.selectionModel().setCurrentIndex(model.index(model.order.index(current), 0), flags.NoUpdate)
        self.selectionModel().select(selection, flags.Select)


class _Cells(QStyledItemDelegate):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, item = self._model.columns[index.column()], self._model.items[self._model.order[index.row()]]
        cell, metrics, text = QRectF(option.rect), painter.fontMetrics(), column.text(item)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colour("selected"))
        painter.fillRect(QRectF(cell.left(), cell.bottom() - 1, cell.width(), 1), colour("line", 0.5))
        if not text:
            return
        box, ink = cell.adjusted(8, 5, -6, -6), "muted" if column.muted else "text"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if column.pill:
            ink = column.pill(item)
            box.setWidth(min(box.width(), metrics.horizontalAdvance(text) + 18))
            painter.setBrush(colour(ink, 0.13))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            box.adjust(8, 0, -6, 0)
        if column.meter:
            share, shade = column.meter(item)
            start = box.left() + metrics.horizontalAdvance(">99%") + 6
            for width, fill in ((1, "line"), (share or 0, shade)):
                painter.setBrush(colour(fill))
                bar = QRectF(start, box.center().y() - 2, max(box.right() - start, 0) * width, 4)
                painter.drawRoundedRect(bar, 2, 2)
        painter.setPen(colour(ink))
        painter.drawText(box, LEFT, metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width())))
