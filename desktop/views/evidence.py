"""The drawn parts of the detail: the timeline, the thumbnail and the marked text."""

from collections.abc import Iterator, Sequence
from datetime import UTC

from PySide6.QtCore import QMargins, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import QLabel, QTextEdit, QWidget

from desktop.colours import tone
from desktop.theme import colour
from desktop.views.cells import LEFT, RIGHT
from desktop.wording import duration
from ml.schema.results import Sentence, Sharer


def seconds_after_first(sharers: Sequence[Sharer]) -> list[float | None]:
    times = [s.created_at and s.created_at.replace(tzinfo=s.created_at.tzinfo or UTC) for s in sharers]
    first = min(filter(None, times), default=None)
    return [(time - first).total_seconds() if time and first else None for time in times]


class Timeline(QWidget):
    """A dot for each timed post, in its badge's colour."""

    def __init__(self, sharers: Sequence[Sharer]) -> None:
        super().__init__()
        timed = zip(seconds_after_first(sharers), sharers, strict=True)
        self.dots = [(seconds, sharer.badge) for seconds, sharer in timed if seconds is not None]
        self.setFixedHeight(self.fontMetrics().height() + 26)

    def paintEvent(self, event: QPaintEvent) -> None:
        span = max(seconds for seconds, _ in self.dots)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, 10, self.width(), 2), colour("line"))
            painter.setPen(QPen(colour("surface"), 1.5))
            for seconds, badge in sorted(self.dots, key=lambda dot: dot[1] != "unknown"):
                painter.setBrush(colour(tone(badge)))
                painter.drawEllipse(QPointF(7 + (self.width() - 14) * seconds / (span or 1), 11), 6.5, 6.5)
            painter.setPen(colour("muted"))
            axis = QRectF(0, 22, self.width(), self.height() - 22)
            painter.drawText(axis, LEFT, "First post")
            painter.drawText(axis, RIGHT, f"{duration(span)} later" if span else "")


def thumbnail(jpeg: bytes | None, size: int) -> QLabel | None:
    pixmap = QPixmap()
    if not jpeg or not pixmap.loadFromData(jpeg):
        return None
    fitted = pixmap.scaled(
        size, 2 * size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    picture = QLabel(pixmap=fitted if fitted.width() < pixmap.width() else pixmap)
    picture.setObjectName("thumbnail")
    picture.setAccessibleName("The picture that was read")
    picture.setFixedSize(picture.pixmap().size().grownBy(QMargins(1, 1, 1, 1)))
    return picture


def passages(text: str, sentences: Sequence[Sentence]) -> Iterator[tuple[str, float]]:
    """The text in pieces that join up to it again, each with its weight; 0 is unmarked."""
    position = 0
    for start, length, weight in sorted((text.find(s.text), len(s.text), s.weight) for s in sentences):
        if start >= position:
            yield text[position:start], 0
            position = start + length
            yield text[start:position], weight
    yield text[position:], 0


class MarkedText(QTextEdit):
    """As tall as its text, so that the detail scrolls as one panel."""

    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName("passage")
        self.setAccessibleName("Article text")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        cursor, paragraph = self.textCursor(), QTextBlockFormat()
        paragraph.setLineHeight(118, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        paragraph.setBottomMargin(4)
        cursor.beginEditBlock()
        cursor.setBlockFormat(paragraph)
        for piece, weight in passages(text, sentences):
            style = QTextCharFormat()
            if weight:
                style.setBackground(colour("bad" if weight > 0 else "good", 0.2))
                style.setFontUnderline(weight > 0)  # for those who cannot tell the colours apart
            cursor.insertText(piece, style)
        cursor.endEditBlock()
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _fit(self) -> None:
        self.setFixedHeight(int(self.document().size().height()) + 4)
