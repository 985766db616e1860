"""The menus, as data."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from desktop.batch.rows import LABEL_NAMES

if TYPE_CHECKING:
    from desktop.window import MainWindow

_Key = QKeySequence.StandardKey


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    keys: str | _Key = ""
    needs: str = ""  # names of conditions, all of which must hold


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self.actions: dict[str, QAction] = {}
        self._window = window
        self._needs: dict[QAction, set[str]] = {}
        self.recent, self.row_menu = QMenu("Open &Recent", window), QMenu(window)
        for title, entries in self._layout(window).items():
            self._fill(window.menuBar().addMenu(title), entries)
        for name in (
            "Open in Browser",
            "Copy Links",
            "Show Only This Site",
            "Find Sharers of Selected Rows…",
        ):
            self.row_menu.addAction(self.actions[name])
        self.row_menu.addSeparator()
        self.row_menu.addActions(
            [a for name, a in self.actions.items() if name.startswith(("Label as", "Remove"))]
        )
        # Elsewhere, the keys copy the selected text.
        self.actions["Copy Links"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        window.articles.table.addAction(self.actions["Copy Links"])
        self.actions["Quit"].setMenuRole(QAction.MenuRole.QuitRole)
        self.actions["About Factlight"].setMenuRole(QAction.MenuRole.AboutRole)

    def enable(self, conditions: dict[str, object]) -> None:
        for action, needs in self._needs.items():
            action.setEnabled(all(conditions[need] for need in needs))

    def _layout(self, window: "MainWindow") -> dict[str, list[Command | QMenu | QAction | None]]:
        do, session, page = window.commands, window.session, window.articles
        labels = [
            Command(f"Label as &{name}", partial(do.label, value), name[0], "rows analyst")
            for value, name in LABEL_NAMES.items()
        ]
        return {
            "&File": [
                Command("&New from Links or Text…", do.new_batch, _Key.New),
                Command("&Open…", do.choose_files, _Key.Open),
                Command("Open &Folder…", do.choose_folder, "Ctrl+Shift+O"),
                self.recent,
                None,
                Command("&Export…", do.export, "Ctrl+E", "batch"),
                Command("&Save a Copy of the Batch…", do.save_copy, _Key.Save, "batch"),
                Command("&Close Batch", session.close, _Key.Close, "batch"),
                Command("&Delete Batch…", do.delete_batch, needs="batch"),
                None,
                Command("&Quit", window.quit, "Ctrl+Q"),
            ],
            "&Edit": [
                Command("&Undo Label", do.history.undo, _Key.Undo, "undo"),
                Command("Re&do Label", do.history.redo, _Key.Redo, "redo"),
                None,
                Command("&Copy Links", do.copy_links, _Key.Copy, "rows"),
                Command("&Paste as New Batch…", do.paste, _Key.Paste),
                Command("F&ind", page.filters.search.setFocus, _Key.Find, "batch"),
                None,
                *labels,
                Command("Remove &Label", partial(do.label, None), "U", "rows analyst"),
            ],
            "&View": [
                Command("&Articles", partial(window.tabs.setCurrentIndex, 0), "Ctrl+1"),
                Command("A&ccounts", partial(window.tabs.setCurrentIndex, 1), "Ctrl+2"),
                None,
                self._switch("&Summary", "summary", True, page.summary.setVisible),
                Command("Show &Only This Site", do.only_this_site, needs="rows"),
                Command("Show All &Rows", page.filters.clear_filters, "Esc", "batch"),
                Command("Open in &Browser", do.open_in_browser, "Ctrl+Return", "rows"),
                None,
                self._appearance(),
            ],
            "&Batch": [
                Command("&Pause or Resume", session.toggle_pause, "Ctrl+Shift+P", "waiting"),
                Command("&Cancel", session.cancel, "Ctrl+.", "waiting"),
                Command("&Retry Failed", session.retry_failed, "Ctrl+R", "failed"),
                None,
                Command("Find Sharers of &Shown Rows…", partial(do.find_sharers, False), needs="batch"),
                Command("Find Sharers of Se&lected Rows…", partial(do.find_sharers, True), needs="rows"),
            ],
            "&Server": [
                Command("&Connect…", window.server.choose),
                Command("&Retrain…", do.retrain, needs="admin"),
                None,
                self._switch("&Keep Running in the Tray", "tray", False, window.tray.setVisible, "tray"),
            ],
            "&Help": [Command("&About Factlight", do.about)],
        }

    def _fill(self, menu: QMenu, entries: list[Command | QMenu | QAction | None]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, QMenu):
                menu.addMenu(entry)
            else:
                menu.addAction(entry if isinstance(entry, QAction) else self._action(entry))

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.text.replace("&", "")] = QAction(command.text, self._window)
        if isinstance(command.keys, str):
            action.setShortcut(command.keys)
        else:
            action.setShortcuts(command.keys)
        action.setAutoRepeat(False)  # a held key must not label a whole list
        action.triggered.connect(lambda: command.run())
        self._needs[action] = set(command.needs.split())
        return action

    def _switch(
        self, text: str, key: str, default: bool, apply: Callable[[bool], object], needs: str = ""
    ) -> QAction:
        preferences = self._window.preferences
        action = self._action(
            Command(text, lambda: preferences.setValue(key, action.isChecked()), needs=needs)
        )
        action.setCheckable(True)
        action.setChecked(preferences.flag(key, default))
        action.toggled.connect(apply)
        apply(action.isChecked())
        return action

    def _appearance(self) -> QMenu:
        window = self._window
        menu, group = QMenu("A&ppearance", window), QActionGroup(window)

        def choose(choice: str) -> None:
            window.theme.choose(choice)
            window.preferences.setValue("appearance", choice)

        for choice in ("system", "light", "dark"):
            action = group.addAction(self._action(Command(choice.capitalize(), partial(choose, choice))))
            action.setCheckable(True)
            action.setChecked(choice == window.theme.choice)
        menu.addActions(group.actions())
        return menu
