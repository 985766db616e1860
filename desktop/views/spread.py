"""A story's running total of posts over time."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from desktop.batch.sharers import TimedPost
from desktop.colours import tone
from desktop.theme import colour
from desktop.views.cells import LEFT, RIGHT
from desktop.views.plots import Bar, Plot
from desktop.wording import account_name, duration
from ml.schema.display import counted

_DOT = 6


class SpreadPlot(Plot):
    """Each dot is a post, in the colour of its author's badge, and is picked by that account's key."""

    def __init__(self) -> None:
        super().__init__("Spread over time", "No timed post is known")
        self._points: Sequence[tuple[float, int]] = []

    def show_posts(self, posts: Sequence[TimedPost], chosen: str | None) -> None:
        self._points = [(post.at, total) for total, post in enumerate(posts, 1)]
        dots = [
            Bar(who.account, account_name(who), 1, tone(who.badge), f"{_moment(at)}. {who.badge_name}")
            for at, who in posts
        ]
        self.show_bars(dots, chosen)

    def show_totals(self, points: Sequence[tuple[float, int]]) -> None:
        self._points = points
        self.show_bars(
            [Bar(total, _moment(at), 1, "accent", counted(total, "post")) for at, total in points], None
        )

    def slot(self, place: int) -> QRectF:
        (first, _), (last, most), (at, total) = self._points[0], self._points[-1], self._points[place]
        area = self._area()
        x = area.left() + area.width() * (at - first) / (last - first or 1)
        y = area.bottom() - area.height() * total / (most or 1)
        return QRectF(x - _DOT, y - _DOT, 2 * _DOT, 2 * _DOT)

    def draw_behind(self, painter: QPainter) -> None:
        area, line = self._area(), self.fontMetrics().height()
        steps = QPainterPath(area.bottomLeft())
        for place in range(len(self._points)):
            point = self.slot(place).center()
            steps.lineTo(point.x(), steps.currentPosition().y())
            steps.lineTo(point)
        painter.strokePath(steps, QPen(colour("accent"), 1.5))
        steps.lineTo(QPointF(steps.currentPosition().x(), area.bottom()))
        painter.fillPath(steps, colour("accent", 0.1))
        painter.fillRect(QRectF(0, area.bottom(), self.width(), 1), colour("line"))
        (first, _), (last, most) = self._points[0], self._points[-1]
        axis = QRectF(0, area.bottom() + 3, self.width(), line)
        painter.setPen(colour("muted"))
        painter.drawText(axis, LEFT, _moment(first))
        painter.drawText(axis, RIGHT, f"+{duration(last - first)}" if last > first else "")
        painter.drawText(QRectF(0, 0, self.width(), line), RIGHT, counted(most, "post"))

    def draw(self, painter: QPainter, bar: Bar, slot: QRectF, share: float, fill: QColor) -> None:
        radius = 2.5 if bar.tone == "accent" else _DOT - 1.5
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawEllipse(slot.center(), radius, radius)

    def _area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(_DOT, line + _DOT, -_DOT, -line - 4)


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds):%Y-%m-%d %H:%M} UTC"
