"""Works the real window as a user does."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QScrollArea

from desktop.dialogs.export import ExportDialog
from desktop.dialogs.new_batch import NewBatchDialog

PATIENCE = 200_000


def words(sheet):
    return "\n".join(text.text() for text in sheet.findChild(QScrollArea).widget().findChildren(QLabel))


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.page, self.session = window.articles, window.session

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

    def export(self, path, shown=False):
        self.menu("Export…")
        dialog = self.dialog(ExportDialog)
        dialog.format.setCurrentIndex(dialog.format.findData(path.suffix))
        (dialog.shown if shown else dialog.all).click()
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
