"""Building menus from data. Each action has an id, so that its text can change freely."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


class Command(NamedTuple):
    id: str
    text: str
    run: Callable[[], object]
    keys: str | QKeySequence.StandardKey = ""
    needs: str = ""  # names of conditions, all of which must hold


class Switch(NamedTuple):
    id: str
    text: str
    on: bool
    apply: Callable[[bool], object]
    needs: str = ""


class Choice(NamedTuple):
    """A submenu of which one command is ticked."""

    text: str
    commands: Sequence[Command]
    chosen: str


MenuItem = Command | Switch | Choice | QMenu | None


class Menus:
    def __init__(self, owner: QWidget) -> None:
        self.actions: dict[str, QAction] = {}
        self._owner = owner
        self._needs: dict[QAction, set[str]] = {}

    def fill(self, menu: QMenu, items: Sequence[MenuItem]) -> None:
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, QMenu):
                menu.addMenu(item)
            elif isinstance(item, Choice):
                menu.addMenu(item.text).addActions(self._choice(item))
            else:
                menu.addAction(self._switch(item) if isinstance(item, Switch) else self._action(item))

    def popup(self, ids: Sequence[str | None]) -> QMenu:
        menu = QMenu(self._owner)
        for name in ids:
            if name:
                menu.addAction(self.actions[name])
            else:
                menu.addSeparator()
        return menu

    def enable(self, conditions: Mapping[str, object]) -> None:
        for action, needs in self._needs.items():
            action.setEnabled(all(conditions[need] for need in needs))

    def _action(self, command: Command) -> QAction:
        action = self.actions[command.id] = QAction(command.text, self._owner)
        if isinstance(command.keys, str):
            action.setShortcut(command.keys)
        else:
            action.setShortcuts(command.keys)
        action.setAutoRepeat(False)  # a held key must not label a whole list
        action.triggered.connect(lambda: command.run())
        self._needs[action] = set(command.needs.split())
        return action

    def _switch(self, switch: Switch) -> QAction:
        action = self._action(
            Command(switch.id, switch.text, lambda: switch.apply(action.isChecked()), "", switch.needs)
        )
        action.setCheckable(True)
        action.setChecked(switch.on)
        switch.apply(switch.on)
        return action

    def _choice(self, choice: Choice) -> list[QAction]:
        group = QActionGroup(self._owner)
        for command in choice.commands:
            action = group.addAction(self._action(command))
            action.setCheckable(True)
            action.setChecked(command.id == choice.chosen)
        return group.actions()
