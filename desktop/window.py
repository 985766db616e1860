"""The main window: it joins the pages, the menus and the session."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QSystemTrayIcon, QTabBar

from desktop.commands import Commands
from desktop.menus import Menus
from desktop.preferences import Preferences
from desktop.remote.connection import Connection
from desktop.remote.local import LocalServer
from desktop.session import Session
from desktop.theme import Theme, icon
from desktop.views.accounts import AccountsPage
from desktop.views.articles import ArticlesPage
from desktop.views.notice import Notice
from desktop.views.server_status import ServerStatus
from desktop.views.welcome import WelcomePage
from desktop.views.widgets import STRETCH, across, button, down, frame, literal


class MainWindow(QMainWindow):
    ended = Signal()

    def __init__(self, local: LocalServer) -> None:
        super().__init__()
        self.preferences = Preferences(local.home)
        self.theme = Theme(self.preferences.text("appearance", "system"), self)
        self.session = session = Session(Connection(local), self)
        self.notice, self.server = Notice(), ServerStatus(session)
        self.articles, self.accounts = ArticlesPage(session), AccountsPage(session, self.tell)
        self.commands = do = Commands(self, session, self.articles, self.tell)
        self.welcome = WelcomePage(do.choose_files, do.choose_folder, do.new_batch)
        self.tabs, self.pages = QTabBar(drawBase=False), QStackedWidget()
        self.tray, self._has_tray = self._tray(), QSystemTrayIcon.isSystemTrayAvailable()
        self._toolbar = frame(
            across(
                button("Open…", do.choose_files),
                button("Paste…", do.new_batch),
                button("Export…", do.export, "primary"),
            )
        )
        self._arrange()
        self.menus = Menus(self)

        session.failed.connect(self.notice.say)
        self.server.switched.connect(self.notice.hide)
        session.opened.connect(self._opened)
        session.gone.connect(self._forget)
        for changed in (session.ticked, self.articles.selection_changed, do.history.indexChanged):
            changed.connect(self._enable)
        self.tabs.currentChanged.connect(self._show_page)
        self.articles.detail.account_chosen.connect(self._show_account)
        self.articles.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.articles.table.customContextMenuRequested.connect(
            lambda: self.menus.row_menu.popup(QCursor.pos())
        )
        self.articles.table.doubleClicked.connect(do.open_in_browser)
        self._list_recent()
        self._show_page()
        self.server.reach()

    def reopen(self) -> None:
        """Go on with the batch that was open at the last quit or crash."""
        if last := self.preferences.text("open"):
            self.session.open(Path(last))

    def tell(self, message: str) -> None:
        self.statusBar().showMessage(message, 10_000)

    def quit(self) -> None:
        self.tray.hide()
        self.close()
        self.ended.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.setValue("splitter", self.articles.splitter.saveState())
        self.preferences.setValue("columns", self.articles.table.horizontalHeader().saveState())
        if not (self.tray.isVisible() and self._has_tray):
            self.ended.emit()

    def shut_down(self) -> None:
        self.session.shut_down()
        self.session.connection.local.stop()
        self.preferences.sync()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender deletes the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        (self.accounts if self.tabs.currentIndex() else self.commands).take(event.mimeData())

    def _arrange(self) -> None:
        for name in ("Articles", "Accounts"):
            self.tabs.addTab(name)
        for page in (self.welcome, self.articles, self.accounts):
            self.pages.addWidget(page)
        layout = down(
            across(self.tabs, STRETCH, self._toolbar),
            self.notice,
            self.pages,
            grow=self.pages,
            spacing=12,
        )
        layout.setContentsMargins(14, 6, 14, 2)
        self.setCentralWidget(frame(layout))
        self.statusBar().addPermanentWidget(self.server)
        self.statusBar().setSizeGripEnabled(False)
        self.setWindowTitle("Factlight")
        self.setWindowIcon(icon())
        self.setAcceptDrops(True)
        self.resize(QSize(1440, 880).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(self.preferences.state("geometry"))
        self.articles.splitter.restoreState(self.preferences.state("splitter"))
        self.articles.table.horizontalHeader().restoreState(self.preferences.state("columns"))

    def _tray(self) -> QSystemTrayIcon:
        tray, menu = QSystemTrayIcon(icon(), self), QMenu(self)
        menu.addAction("Open Factlight", self.showNormal)
        menu.addAction("Quit", self.quit)
        tray.setContextMenu(menu)
        tray.setToolTip("Factlight keeps running for the browser extension")
        tray.activated.connect(
            lambda how: self.showNormal() if how == QSystemTrayIcon.ActivationReason.Trigger else None
        )
        return tray

    def _opened(self) -> None:
        batch = self.session.batch
        self.setWindowTitle(f"{batch.name} – Factlight" if batch else "Factlight")
        self.preferences.setValue("open", str(batch.path) if batch else "")
        if batch:
            self.preferences.set_recent([batch.path, *self.preferences.recent()])
        self.notice.hide()
        self.tabs.setCurrentIndex(0)
        self._list_recent()
        self._show_page()

    def _forget(self, path: Path) -> None:
        if self.preferences.text("open") == str(path):
            self.preferences.remove("open")
        self.preferences.set_recent([other for other in self.preferences.recent() if other != path])
        self._list_recent()

    def _list_recent(self) -> None:
        paths = self.preferences.recent()
        self.menus.recent.clear()
        self.menus.recent.setEnabled(bool(paths))
        for path in paths:
            action = self.menus.recent.addAction(literal(path.stem))
            action.triggered.connect(lambda _=False, path=path: self.session.open(path))
        self.welcome.show_recent(paths, self.session.open)

    def _show_page(self) -> None:
        articles = self.articles if self.session.batch else self.welcome
        self.pages.setCurrentWidget(self.accounts if self.tabs.currentIndex() else articles)
        (self.accounts.box if self.tabs.currentIndex() else self.articles.table).setFocus()
        self._enable()

    def _show_account(self, reference: str) -> None:
        self.tabs.setCurrentIndex(1)
        self.accounts.box.setPlainText(reference)
        self.accounts.search(reference)

    def _enable(self) -> None:
        batch = self.session.batch if self.tabs.currentIndex() == 0 else None
        health = self.session.connection.health
        role = health.role if health else None
        self._toolbar.setVisible(batch is not None)
        self.menus.enable(
            {
                "batch": batch,
                "rows": batch and self.articles.table.selectionModel().hasSelection(),
                "waiting": batch and batch.waiting,
                "failed": batch and batch.to_retry,
                "undo": batch and self.commands.history.canUndo(),
                "redo": batch and self.commands.history.canRedo(),
                "analyst": role != "reader",
                "admin": role == "admin",
                "tray": self._has_tray,
            }
        )
