"""One table for every list in the app, quick at 100,000 rows."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager
from typing import Any, Protocol, cast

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
from desktop.views.cells import LEFT, Column, paint_cell
from desktop.views.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_ROOT = QModelIndex()
_KEPT_SELECTION = 2_000  # a larger one would be slow to find again in a new order


class Items(Protocol):
    def __getitem__(self, number: int, /) -> Any: ...


class Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.items: Items = []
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
        text = column.in_words(item)
        return text if role in _TEXT_ROLES else tooltip(text)


class Table(QTableView):
    """Shows `items` in the given order; a position is a place on screen, a number a place in `items`."""

    def __init__(self, name: str, columns: Sequence[Column[Any]], lines: int = 1) -> None:
        super().__init__()
        self.content = Model([], self)
        self.widths: dict[str, int] = {}  # that the user chose, by the column's key
        self.setModel(self.content)
        self.setItemDelegate(_Cells(self.content))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 16)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        # With the table's own selection, the header would test every row of it at each paint.
        header.setSelectionModel(QItemSelectionModel(self.content, self))
        header.sectionResized.connect(self._note_width)
        self.set_columns(columns)

    def set_columns(self, columns: Sequence[Column[Any]]) -> None:
        if [(c.key, c.title) for c in columns] == [(c.key, c.title) for c in self.content.columns]:
            self.content.columns = columns
            return
        with self._resetting(keep_place=True):
            self.content.columns = columns
        for place, column in enumerate(columns):
            self.setColumnWidth(place, self.widths.get(column.key) or self._pixels(column.width))
        self._share_room()

    def show_items(self, items: Items, order: Sequence[int] | None = None, same: bool = False) -> None:
        """The selection and the scroll position outlast a new order of the same items."""
        model, order = self.content, range(len(cast(Sized, items))) if order is None else order
        same = same or items is model.items
        if same and order == model.order:
            model.items = items
            self.viewport().update()
            return
        with self._resetting(keep_place=same):
            model.items, model.order = items, order

    def choose(self, current: int | None, selected: set[int]) -> None:
        """By their numbers. Those that are not shown are passed over."""
        if current is None:
            return
        model, selection, flags = self.content, QItemSelection(), QItemSelectionModel.SelectionFlag
        selected = selected or {current}
        for position in [p for p, number in enumerate(model.order) if number in selected]:
            selection.select(model.index(position, 0), model.index(position, len(model.columns) - 1))
        if current in model.order:
            self.selectionModel().setCurrentIndex(model.index(model.order.index(current), 0), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def go_to_number(self, number: int | None) -> None:
        if number is not None and number in self.content.order:
            self.go_to(self.content.order.index(number))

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
        """In a narrow window a title gives up half its width at most. Qt's stretching would take it all."""
        elastic = {place: column for place, column in enumerate(self.content.columns) if column.grows}
        spare = self.viewport().width() - self.horizontalHeader().length()
        spare += sum(self.columnWidth(place) - self._pixels(c.width) for place, c in elastic.items())
        shares = sum(column.grows for column in elastic.values())
        for place, column in elastic.items():
            width = self._pixels(column.width) + spare * column.grows // shares
            self.setColumnWidth(place, max(width, self._pixels(column.width // 2)))

    def _note_width(self, place: int, _former: int, width: int) -> None:
        column = self.content.columns[place]
        if (
            column.key
            and not column.grows
            and (column.key in self.widths or width != self._pixels(column.width))
        ):
            self.widths[column.key] = width

    @contextmanager
    def _resetting(self, keep_place: bool) -> Iterator[None]:
        current, selected = (self.current_number(), self.selected_numbers()) if keep_place else (None, [])
        scrolled = self.verticalScrollBar().value() if keep_place else 0
        self.content.beginResetModel()
        yield
        self.content.endResetModel()
        self.updateGeometries()
        self.choose(current, set(selected if len(selected) <= _KEPT_SELECTION else []))
        self.verticalScrollBar().setValue(scrolled)


class _Cells(QStyledItemDelegate):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, cell = self._model, QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colour("selected"))
        painter.fillRect(QRectF(cell.left(), cell.bottom() - 1, cell.width(), 1), colour("line", 0.5))
        paint_cell(painter, cell, model.columns[index.column()], model.items[model.order[index.row()]])
