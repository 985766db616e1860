"""Works the real window as a user does."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
)

from desktop.dialogs.export import ExportDialog
from desktop.dialogs.new_batch import NewBatchDialog

PATIENCE = 200_000


def words(sheet):
    return "\n".join(text.text() for text in sheet.findChild(QScrollArea).widget().findChildren(QLabel))


class Driver:
    def __init__(self, qtbot, window, in_input_order):
        self.qtbot, self.window = qtbot, window
        self.page, self.session = window.articles, window.session
        if in_input_order:
            self.session.opened.connect(lambda: self.page.filters.change(sort="number", descending=False))

    @property
    def shown(self):
        model = self.page.table.content
        return [model.items[number] for number in model.order]

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def click(self, widget, position=None):
        self.until(lambda: widget.isEnabled() and widget.isVisible())
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=position or widget.rect().center())

    def press(self, keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        self.qtbot.keySequence(self.window.focusWidget() or self.window, keys)

    def menu(self, name):
        action = self.window.menus.actions[name]
        self.until(action.isEnabled)
        action.trigger()

    def place(self, key):
        return [column.key for column in self.page.table.content.columns].index(key)

    def sort_by(self, key):
        header = self.page.table.horizontalHeader()
        self.page.table.horizontalScrollBar().setValue(header.sectionPosition(self.place(key)))
        self.click(header.viewport(), QPoint(header.sectionViewportPosition(self.place(key)) + 15, 10))
        self.settle()

    def pick(self, plot, key):
        self.click(plot, plot.slot([bar.key for bar in plot.bars].index(key)).center().toPoint())
        self.settle()

    def follow(self, sheet, text):
        def buttons():
            return [
                b for b in sheet.findChild(QScrollArea).widget().findChildren(QPushButton) if text in b.text()
            ]

        self.until(buttons)
        buttons()[0].click()

    def answer(self, verb):
        box = self.dialog(QMessageBox)
        question = box.text()
        next(choice for choice in box.buttons() if choice.text() == verb).click()
        return question

    def choose(self, box, text):
        box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
        box.activated.emit(box.currentIndex())

    def dialog(self, kind):
        def visible():
            return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

        self.until(visible)
        return visible()[0]

    def pick_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(50, 50), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(50, 50), *how))

    def start(self, *paths):
        former = self.session.batch
        if paths:
            self.drop(*paths)
        self.click(self.dialog(NewBatchDialog).go)
        self.until(lambda: self.session.batch is not former)
        return self.session.batch

    def settle(self):
        self.until(lambda: not self.session.worker.pending and self.page.settled)

    def finish(self):
        self.until(lambda: not self.session.worker.pending and self.session.batch and not self.session.runner)
        self.settle()

    def check(self, *paths):
        batch = self.start(*paths)
        self.finish()
        assert not self.window.notice.isVisible(), self.window.notice.message.text()
        return batch

    def export(self, path, scope="all"):
        self.menu("export")
        dialog = self.dialog(ExportDialog)
        dialog.format.setCurrentIndex(dialog.format.findData(path.suffix))
        getattr(dialog, scope).click()
        with self.qtbot.waitSignal(dialog.saved, timeout=PATIENCE):
            self.click(dialog.go)
            self.pick_file(path.with_suffix(""))
        return path

    def quit(self):
        self.window.quit()
        self.window.shut_down()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window = None
