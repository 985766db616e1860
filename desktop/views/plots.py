"""The summary's plots. A click or the keyboard picks a bar."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.theme import colour
from desktop.views.cells import LEFT, RIGHT
from desktop.views.widgets import tooltip

_LINES = 5
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class Bar(NamedTuple):
    key: str | int
    name: str
    value: int
    tone: str
    caption: str


class Plot(QWidget):
    picked = Signal(object)  # a bar's key, or None when it is picked again

    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = []
        self._chosen: str | int | None = None
        self._pointed: int | None = None
        self._when_empty = when_empty
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_bars(self, bars: Sequence[Bar], chosen: str | int | None) -> None:
        self.bars, self._chosen = bars, chosen
        self.setAccessibleDescription("; ".join(f"{bar.name}: {bar.caption}" for bar in bars))
        self.update()

    def slot(self, place: int) -> QRectF:
        """The area that belongs to a bar."""
        raise NotImplementedError

    def draw(self, painter: QPainter, bar: Bar, slot: QRectF, share: float, fill: QColor) -> None:
        raise NotImplementedError

    def draw_behind(self, painter: QPainter) -> None:
        """What joins the bars."""

    def focused_key(self) -> str | int | None:
        """That of the bar under the mouse or the keyboard, or else the chosen one."""
        place = self._pointed if self.underMouse() or self.hasFocus() else None
        return self.bars[place].key if place is not None and place < len(self.bars) else self._chosen

    def minimumSizeHint(self) -> QSize:
        return QSize(150, _LINES * (self.fontMetrics().height() + 6))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            most = max((bar.value for bar in self.bars), default=0)
            if not most:
                painter.setPen(colour("muted"))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._when_empty)
                return
            self.draw_behind(painter)
            focused = self.focused_key()
            for place, bar in enumerate(self.bars):
                painter.setPen(Qt.PenStyle.NoPen)
                if bar.key in (self._chosen, focused):
                    painter.setBrush(colour("selected" if bar.key == self._chosen else "hover"))
                    painter.drawRoundedRect(self.slot(place), 4, 4)
                fill = colour(bar.tone, 0.9 if self._chosen in (None, bar.key) else 0.3)
                self.draw(painter, bar, self.slot(place), bar.value / most, fill)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        places = (place for place in range(len(self.bars)) if self.slot(place).contains(event.position()))
        self._pointed = next(places, None)
        bar = None if self._pointed is None else self.bars[self._pointed]
        self.setToolTip(tooltip(f"{bar.name}: {bar.caption}") if bar else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if bar else Qt.CursorShape.ArrowCursor)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.bars and (step := _STEPS.get(Qt.Key(event.key()))):
            self._pointed = 0 if self._pointed is None else (self._pointed + step) % len(self.bars)
            self.update()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._pick()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: object) -> None:
        self.update()

    def _pick(self) -> None:
        if self._pointed is not None and self._pointed < len(self.bars):
            key = self.bars[self._pointed].key
            self.picked.emit(None if key == self._chosen else key)


class Bars(Plot):
    def slot(self, place: int) -> QRectF:
        height = self.height() / max(_LINES, len(self.bars))
        return QRectF(0, place * height, self.width(), height)

    def draw(self, painter: QPainter, bar: Bar, slot: QRectF, share: float, fill: QColor) -> None:
        metrics, box = self.fontMetrics(), slot.adjusted(4, 0, -4, 0)
        names = min(max(metrics.horizontalAdvance(b.name) for b in self.bars) + 2, int(box.width() * 0.72))
        captions = max(metrics.horizontalAdvance(b.caption) for b in self.bars)
        length = max((box.width() - names - captions - 16) * share, 2)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(box.left() + names + 8, box.center().y() - 4, length, 8), 3, 3)
        painter.setPen(colour("text"))
        painter.drawText(box, LEFT, metrics.elidedText(bar.name, Qt.TextElideMode.ElideRight, names))
        painter.setPen(colour("muted"))
        painter.drawText(box, RIGHT, bar.caption)
