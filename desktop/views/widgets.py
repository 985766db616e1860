"""Small builders. Qt guesses that text with tags is HTML; what is made here never does."""

from collections.abc import Callable, Mapping
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFont
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QRadioButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from desktop.wording import is_web_link

STRETCH = None
Item = QWidget | QLayout | None


def font(scale: float = 1, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return scaled


def label(text: str = "", tone: str = "", scale: float = 1, bold: bool = False, wrap: bool = True) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("tone", tone)
    widget.setFont(font(scale, bold))
    if wrap:
        widget.setMinimumWidth(1)  # else a long link would widen the window
    return widget


def button(text: str, clicked: Callable[[], object], kind: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setProperty("kind", kind)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: clicked())
    if kind == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def text_box(name: str, hint: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
    box.setAccessibleName(name)
    box.setFixedHeight(lines * box.fontMetrics().height() + 26)
    return box


def radio(text: str, checked: bool) -> QRadioButton:
    widget = QRadioButton(text)
    widget.setChecked(checked)
    return widget


def progress_bar(maximum: int = 0) -> QProgressBar:
    return QProgressBar(maximum=maximum, textVisible=False)


def literal(text: str) -> str:
    """For buttons and menus, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def open_link(url: str | None) -> None:
    if url and is_web_link(url):
        QDesktopServices.openUrl(QUrl(url))


def across(*items: Item, grow: Item = None, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, grow, spacing, margin)


def down(*items: Item, grow: Item = None, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, grow, spacing, margin)


def frame(layout: QLayout, name: str = "") -> QFrame:
    widget = QFrame()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def beside(main: QWidget, panel: QWidget, panel_width: int) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
    splitter.addWidget(main)
    splitter.addWidget(panel)
    splitter.setStretchFactor(0, 1)
    splitter.setSizes([1400 - panel_width, panel_width])
    return splitter


def confirm(parent: QWidget, question: str, verb: str, agreed: Callable[[], object]) -> None:
    ask(parent, question, {verb: agreed})


def ask(parent: QWidget, question: str, choices: Mapping[str, Callable[[], object]]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Factlight", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    for verb, agreed in choices.items():
        box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(
            lambda _=False, go=agreed: go()
        )
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.finished.connect(box.deleteLater)
    box.open()


def _fill(layout: QBoxLayout, items: tuple[Item, ...], grow: Item, spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout
