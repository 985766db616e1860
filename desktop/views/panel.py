"""A scrolling card whose content is replaced whole."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QScrollArea, QWidget

from desktop.views.widgets import STRETCH, Item, across, button, down, frame, label, open_link, tooltip
from desktop.wording import is_web_link


class Panel(QFrame):
    def __init__(self, *footer: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setMinimumWidth(320)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(down(self._scroll, *footer, grow=self._scroll, margin=3, spacing=0))

    def show_parts(self, parts: Iterable[Item], keep_place: bool = False) -> None:
        bar = self._scroll.verticalScrollBar()
        place = bar.value()
        content = frame(down(*parts, STRETCH, margin=14, spacing=7), "panel")
        for text in content.findChildren(QLabel):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if former := self._scroll.takeWidget():
            former.setParent(self)
            former.deleteLater()  # one of its buttons may be the caller
        self._scroll.setWidget(content)
        if keep_place:
            QTimer.singleShot(0, content, lambda: bar.setValue(place))  # once it is laid out

    def show_hint(self, text: str) -> None:
        hint = label(text, "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.show_parts([STRETCH, hint])


def heading(text: str) -> QLabel:
    widget = label(text.upper(), "muted", 0.85, bold=True)
    widget.setContentsMargins(0, 12, 0, 0)
    return widget


def link(text: str, url: str | None) -> list[QLayout]:
    """Nothing, unless it is a link to the web."""
    if not url or not is_web_link(url):
        return []
    widget = button(f"{text[:40]} ↗", lambda: open_link(url), "link")
    widget.setToolTip(tooltip(url[:300]))
    return [across(widget, STRETCH)]
