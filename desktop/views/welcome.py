"""What an empty window says."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from desktop.theme import icon
from desktop.views.widgets import STRETCH, across, button, down, frame, label
from desktop.wording import CAVEAT

Command = Callable[[], object]


class WelcomePage(QFrame):
    def __init__(self, open_files: Command, open_folder: Command, paste: Command) -> None:
        super().__init__()
        self.setObjectName("dropzone")
        picture = QLabel(pixmap=icon().pixmap(64, 64))
        title = label("Drop whatever you want checked here", scale=1.8, bold=True)
        kinds = label(
            "Sheets of links, screenshots, PDFs, voice notes, chat exports, or a whole folder of tips",
            "muted",
            1.1,
        )
        caveat = label(CAVEAT, "muted")
        for widget in (picture, title, kinds, caveat):
            widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open, self.paste = (
            button("Open a file…", open_files, "primary"),
            button("Paste links or text…", paste),
        )
        buttons = across(STRETCH, self.open, button("Open a folder…", open_folder), self.paste, STRETCH)
        buttons.setContentsMargins(0, 12, 0, 20)
        self._recent = frame(down())
        self._place = across(STRETCH, self._recent, STRETCH)
        self.setLayout(
            down(STRETCH, picture, title, kinds, buttons, self._place, STRETCH, caveat, spacing=10, margin=20)
        )

    def show_recent(self, paths: Sequence[Path], chosen: Callable[[Path], object]) -> None:
        links = [button(path.stem, partial(chosen, path), "link") for path in paths[:5]]
        heading = [label("Recent batches", "muted", bold=True, wrap=False)] if links else []
        former, self._recent = self._recent, frame(down(*heading, *links, spacing=4))
        self._place.replaceWidget(former, self._recent)
        former.deleteLater()
