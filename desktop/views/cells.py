"""A table's columns, and how their cells are painted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from desktop.theme import colour
from desktop.views.widgets import font

T = TypeVar("T")
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], str]
    width: int  # in characters
    key: str = ""
    grows: int = 0  # its share of the room that is left
    ink: str = "text"
    below: Callable[[T], str] | None = None  # a muted second line
    spelled_out: Callable[[T], str] | None = None  # for its tooltip and for screen readers
    pill: Callable[[T], str | None] | None = None  # its tone
    solid: Callable[[T], object] | None = None  # a filled pill is for what people decided
    indented: Callable[[T], object] | None = None

    def in_words(self, item: T) -> str:
        if self.spelled_out:
            return self.spelled_out(item)
        return "\n".join(filter(None, [self.text(item), self.below and self.below(item)]))


def paint_cell(painter: QPainter, cell: QRectF, column: Column[Any], item: object) -> None:
    text, below = column.text(item), column.below(item) if column.below else ""
    line, indent = painter.fontMetrics().height(), 16 if column.indented and column.indented(item) else 0
    box = QRectF(
        cell.left() + 8 + indent, cell.center().y() - line / 2 - 3, cell.width() - 12 - indent, line + 4
    )
    if below:
        box.translate(0, -line / 2 - 1)
        _write(painter, box.translated(0, line + 3), below, "muted")
    if not text:
        return
    if tone := column.pill and column.pill(item):
        solid = column.solid and column.solid(item)
        painter.save()
        painter.setFont(font(0.92))
        box.setWidth(min(box.width(), painter.fontMetrics().horizontalAdvance(text) + 18))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(tone, 1 if solid else 0.13))
        radius = 4 if solid else box.height() / 2
        painter.drawRoundedRect(box, radius, radius)
        box.adjust(8, 0, -6, 0)
        _write(painter, box, text, "on_accent" if solid else tone)
        painter.restore()
    else:
        _write(painter, box, text, column.ink)


def _write(painter: QPainter, box: QRectF, text: str, ink: str) -> None:
    painter.setPen(colour(ink))
    painter.drawText(
        box, LEFT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    )
