"""Accounts and the stories that they shared, as a network."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from desktop.batch.sharers import DRAWN, Network
from desktop.colours import tone
from desktop.theme import colour
from desktop.views.cells import LEFT, RIGHT
from desktop.views.plots import Bar, Plot
from desktop.wording import account_name, stories
from ml.schema.display import counted

_ACCOUNTS_END, _STORIES_START = 0.25, 0.52  # as shares of the width


class NetworkPlot(Plot):
    """Accounts stand on the left and are picked by their key; stories on the right, by their number."""

    def __init__(self) -> None:
        super().__init__(
            "Who shared the flagged stories", "No sharer of a flagged story is known. Try Find Sharers."
        )
        self._network = Network()

    def show_network(self, network: Network, chosen: str | int | None) -> None:
        self._network = network
        accounts = [
            Bar(
                a.account,
                account_name(a),
                a.flagged_here,
                tone(a.badge),
                f"{stories(a.flagged_here)} flagged here. {a.badge_name}",
            )
            for a in network.accounts
        ]
        lines = [
            Bar(s.number, s.title, s.size, s.tone, f"{s.finding}; {counted(s.size, 'row')}")
            for s in network.stories
        ]
        self.show_bars([*accounts, *lines], chosen)

    def minimumSizeHint(self) -> QSize:
        return QSize(300, DRAWN * (self.fontMetrics().height() + 4))

    def slot(self, place: int) -> QRectF:
        accounts, height = len(self._network.accounts), self.height() / DRAWN
        is_account = place < accounts
        rank, count = (place, accounts) if is_account else (place - accounts, len(self._network.stories))
        left, right = (0, _ACCOUNTS_END) if is_account else (_STORIES_START, 1)
        return QRectF(
            left * self.width(), (rank + (DRAWN - count) / 2) * height, (right - left) * self.width(), height
        )

    def draw_behind(self, painter: QPainter) -> None:
        nodes = {bar.key: self._node(bar, self.slot(place)) for place, bar in enumerate(self.bars)}
        focus = self.focused_key()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for link in sorted(self._network.links, key=lambda link: focus in link):
            start, end = nodes[link[0]], nodes[link[1]]
            middle, curve = (start.x() + end.x()) / 2, QPainterPath(start)
            curve.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
            faint = colour("muted", 0.2 if focus in nodes else 0.45)
            painter.setPen(QPen(colour("accent"), 2) if focus in link else QPen(faint, 1))
            painter.drawPath(curve)

    def draw(self, painter: QPainter, bar: Bar, slot: QRectF, share: float, fill: QColor) -> None:
        node, is_account = self._node(bar, slot), isinstance(bar.key, str)
        radius = min(3 + bar.value**0.5 * 1.3, slot.height() / 2 - 1)
        painter.setBrush(colour(bar.tone))
        if is_account:
            painter.drawEllipse(node, radius, radius)
        else:
            painter.drawRoundedRect(
                QRectF(node.x() - radius, node.y() - radius, 2 * radius, 2 * radius), 2, 2
            )
        box = slot.adjusted(2, 0, -24, 0) if is_account else slot.adjusted(24, 0, -2, 0)
        painter.setPen(colour("text"))
        name = self.fontMetrics().elidedText(bar.name, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, RIGHT if is_account else LEFT, name)

    def _node(self, bar: Bar, slot: QRectF) -> QPointF:
        return QPointF(slot.right() - 11 if isinstance(bar.key, str) else slot.left() + 11, slot.center().y())
