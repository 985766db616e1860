"""The main window: it joins the pages, the menus and the session."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QCursor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QSystemTrayIcon, QTabBar

from desktop.batch.details import spreading_rows
from desktop.commands import Commands
from desktop.menu_layout import ROW_MENU, TABS, WindowParts, layout
from desktop.menus import Menus
from desktop.preferences import Preferences
from desktop.remote.connection import Connection
from desktop.remote.local import LocalServer
from desktop.row_commands import RowCommands
from desktop.session import Session
from desktop.theme import Theme, icon
from desktop.views.accounts import AccountsPage
from desktop.views.articles import ArticlesPage
from desktop.views.desk.page import DeskPage
from desktop.views.notice import Notice
from desktop.views.server_status import ServerStatus
from desktop.views.setup_banner import SetupBanner
from desktop.views.watch import WatchPage
from desktop.views.welcome import WelcomePage
from desktop.views.widgets import STRETCH, across, button, down, frame, literal

_STORIES, _ACCOUNTS = 0, 1


class MainWindow(QMainWindow):
    ended = Signal()

    def __init__(self, local: LocalServer) -> None:
        super().__init__()
        self.preferences = Preferences(local.home)
        self.theme = Theme(self.preferences.text("appearance", "system"), self)
        self.session = session = Session(Connection(local), self)
        self.notice, self.server = Notice(), ServerStatus(session)
        self.articles, self.accounts = ArticlesPage(session, self.tell), AccountsPage(session, self.tell)
        self.watch, self.setup = WatchPage(session, self.tell), SetupBanner(session, self.preferences)
        self.desk = DeskPage(session)
        self.commands = do = Commands(self, session, self.tell)
        self.rows = rows = RowCommands(self, session, self.articles, self.tell)
        self.welcome = WelcomePage(do.choose_files, do.choose_folder, do.new_batch)
        self.tabs, self.pages = QTabBar(drawBase=False), QStackedWidget()
        self.tray, self._has_tray = self._tray(), QSystemTrayIcon.isSystemTrayAvailable()
        self._toolbar = frame(
            across(
                button("Open…", do.choose_files),
                button("Paste…", do.new_batch),
                button("Find sharers…", partial(rows.find_sharers, False)),
                button("Check again", partial(rows.check_again, False)),
                button("Export…", rows.export, "primary"),
            )
        )
        self.menus, self.recent = Menus(self), QMenu("Open &Recent", self)
        self._arrange()
        self._build_menus()

        session.failed.connect(self.notice.say)
        self.server.switched.connect(self.notice.hide)
        self.server.switched.connect(self.desk.forget_server)
        self.server.reached.connect(self.setup.ask)
        session.opened.connect(self._opened)
        session.gone.connect(self._forget)
        for changed in (session.ticked, self.articles.selection_changed, rows.history.indexChanged):
            changed.connect(self._enable)
        self.tabs.currentChanged.connect(self._show_page)
        self.articles.detail.account_chosen.connect(self._show_account)
        self.articles.detail.spreaders_wanted.connect(self._show_spreaders)
        self.articles.table.doubleClicked.connect(rows.activate)
        self.watch.account_chosen.connect(self._show_account)
        self.accounts.rows_wanted.connect(self._show_rows_of)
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
        self.preferences.set_widths(self.articles.table.widths)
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
        (self.accounts if self.tabs.currentIndex() == _ACCOUNTS else self.commands).take(event.mimeData())

    def _arrange(self) -> None:
        for name in TABS:
            self.tabs.addTab(name)
        for page in (self.welcome, self.articles, self.accounts, self.watch, self.desk):
            self.pages.addWidget(page)
        content = down(
            across(self.tabs, STRETCH, self._toolbar),
            self.notice,
            self.setup,
            self.pages,
            grow=self.pages,
            spacing=8,
        )
        content.setContentsMargins(14, 6, 14, 2)
        self.setCentralWidget(frame(content))
        self.statusBar().addPermanentWidget(self.server)
        self.statusBar().setSizeGripEnabled(False)
        self.setWindowTitle("Factlight")
        self.setWindowIcon(icon())
        self.setAcceptDrops(True)
        self.resize(QSize(1440, 880).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(self.preferences.state("geometry"))
        self.articles.splitter.restoreState(self.preferences.state("splitter"))
        self.articles.table.widths = self.preferences.widths()

    def _build_menus(self) -> None:
        window = WindowParts(
            preferences=self.preferences,
            theme=self.theme,
            recent=self.recent,
            quit=self.quit,
            show_tab=self.tabs.setCurrentIndex,
            show_tray=self.tray.setVisible,
            show_spreaders=self._show_spreaders,
            choose_server=self.server.choose,
            set_up=self.setup.open_dialog,
        )
        for title, items in layout(window, self.commands, self.rows).items():
            self.menus.fill(self.menuBar().addMenu(title), items)
        actions, table = self.menus.actions, self.articles.table
        actions["quit"].setMenuRole(QAction.MenuRole.QuitRole)
        actions["about"].setMenuRole(QAction.MenuRole.AboutRole)
        actions["setup"].setMenuRole(QAction.MenuRole.NoRole)
        # Elsewhere, the keys copy the selected text.
        actions["copy_links"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        table.addAction(actions["copy_links"])
        for widget, ids in ((table, ROW_MENU), (table.horizontalHeader(), ["columns"])):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            menu = self.menus.popup(ids)
            widget.customContextMenuRequested.connect(lambda _, menu=menu: menu.popup(QCursor.pos()))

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
        self.tabs.setCurrentIndex(_STORIES)
        self._list_recent()
        self._show_page()

    def _forget(self, path: Path) -> None:
        if self.preferences.text("open") == str(path):
            self.preferences.remove("open")
        self.preferences.set_recent([other for other in self.preferences.recent() if other != path])
        self._list_recent()

    def _list_recent(self) -> None:
        paths = self.preferences.recent()
        self.recent.clear()
        self.recent.setEnabled(bool(paths))
        for path in paths:
            action = self.recent.addAction(literal(path.stem))
            action.triggered.connect(lambda _=False, path=path: self.session.open(path))
        self.welcome.show_recent(paths, self.session.open)

    def _show_page(self) -> None:
        articles, place = self.articles if self.session.batch else self.welcome, self.tabs.currentIndex()
        self.pages.setCurrentWidget((articles, self.accounts, self.watch, self.desk)[place])
        accounts = self.accounts.table if self.session.batch else self.accounts.box
        (self.articles.table, accounts, self.watch.table, self.desk.table)[place].setFocus()
        self._enable()

    def _show_account(self, reference: str) -> None:
        self.accounts.box.setPlainText(reference)
        self.accounts.search(reference)
        self.tabs.setCurrentIndex(_ACCOUNTS)

    def _show_spreaders(self) -> None:
        if details := self.articles.detail.details:
            self.accounts.show_sharers(spreading_rows(details.line, details.rows), details.line.title)
            self.tabs.setCurrentIndex(_ACCOUNTS)

    def _show_rows_of(self, account: str) -> None:
        self.articles.filters.show_only(account=account)
        self.tabs.setCurrentIndex(_STORIES)

    def _enable(self) -> None:
        batch = self.session.batch if self.tabs.currentIndex() == _STORIES else None
        role = self.session.role
        self._toolbar.setVisible(batch is not None)
        self.menus.enable(
            {
                "batch": batch,
                "rows": batch and self.articles.table.selectionModel().hasSelection(),
                "unfinished": batch and batch.unfinished,
                "columns": batch and batch.extra_columns,
                "failed": batch and batch.to_retry,
                "undo": batch and self.rows.history.canUndo(),
                "redo": batch and self.rows.history.canRedo(),
                "analyst": role != "reader",
                "admin": role == "admin",
                "tray": self._has_tray,
            }
        )
