"""The window's look. It follows the system's light or dark mode unless the user picks one."""

from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from desktop.colours import DARK, LIGHT

ASSETS = Path(__file__).with_name("assets")
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "surface": (_Role.Base, _Role.AlternateBase, _Role.Button, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Accent, _Role.Link),
    "selected": (_Role.Highlight,),
}
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_current: dict[str, str] = {}


def colour(name: str, alpha: float = 1) -> QColor:
    shade = QColor(_current[name])
    shade.setAlphaF(alpha)
    return shade


def icon() -> QIcon:
    return QIcon(str(ASSETS / "icon.svg"))


class Theme(QObject):
    def __init__(self, choice: str, parent: QObject) -> None:
        super().__init__(parent)
        self.choose(choice)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        """One of "system", "light" and "dark"."""
        self.choice = choice
        QApplication.styleHints().setColorScheme(_SCHEMES.get(choice, Qt.ColorScheme.Unknown))  # title bars
        self._apply()

    def _apply(self) -> None:
        scheme = _SCHEMES.get(self.choice, QApplication.styleHints().colorScheme())
        colours = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
        application = QApplication.instance()
        if colours == _current or not isinstance(application, QApplication):
            return
        if not _current:
            application.setStyle("Fusion")
        _current.update(colours)
        palette = QPalette(colour("surface"), colour("window"))
        for name, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, colour(name))
        for role in _ROLES["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted", 0.6))
        application.setPalette(palette)
        sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(colours, assets=ASSETS.as_posix()))
