"""What the app remembers between runs."""

from pathlib import Path

import orjson
from PySide6.QtCore import QByteArray, QSettings

MAX_RECENT = 10


class Preferences(QSettings):
    def __init__(self, home: Path) -> None:
        super().__init__(str(home / "desktop.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self.value(key, default))

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self.value(key, default, bool))

    def state(self, key: str) -> QByteArray:
        value = self.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def widths(self) -> dict[str, int]:
        """Of the table's columns, by their keys."""
        return dict(orjson.loads(self.text("widths", "{}")))

    def set_widths(self, widths: dict[str, int]) -> None:
        self.setValue("widths", orjson.dumps(widths).decode())

    def recent(self) -> list[Path]:
        return [Path(name) for name in self.text("recent").split("\n") if name]

    def set_recent(self, paths: list[Path]) -> None:
        self.setValue("recent", "\n".join(map(str, list(dict.fromkeys(paths))[:MAX_RECENT])))
