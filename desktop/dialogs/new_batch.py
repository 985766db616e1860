"""The preview before a batch starts: what was read, and from which columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.batch.sources import PREVIEW_ROWS, Preview, Source, create_batch, preview
from desktop.dialogs.base import Dialog
from desktop.progress import Progress
from desktop.remote.media import read_on_server
from desktop.session import Session
from desktop.views.cells import Column
from desktop.views.paste_box import PasteBox
from desktop.views.table import Table
from desktop.views.widgets import across, down, frame, label
from desktop.wording import one_line
from ml.inputs.tables import Columns
from ml.schema.display import counted
from ml.schema.parts import Part

_ROLES = {"url": "Link", "title": "Title", "text": "Text", "id": "Id"}
_SHOWN_EXTRAS = 12
_SHOWN_NOTES = 4
_PARTS = {**_ROLES, "html": "Page", "part": "Part"}


class NewBatchDialog(Dialog):
    created = Signal(Path, bool)  # the batch, and whether to look for sharers

    def __init__(self, parent: QWidget, session: Session, sources: Sequence[Source]) -> None:
        """With no sources, it asks for text."""
        super().__init__(parent, "New batch", "Check")
        self._session, self._sources = session, list(sources) or [Source()]
        self.table, self.note = Table("Preview", []), label(tone="muted")
        self._progress = Progress()
        self._clock = QTimer(self, interval=200)
        self._clock.timeout.connect(self._show_progress)
        hint = "Paste links, one a line; or cells from a spreadsheet; a message, a chat or an article's text"
        self.box = PasteBox("Links or text", hint, lines=9)
        self.file = QComboBox()
        self.file.addItems([source.name for source in self._sources])
        self.roles = {role: self._role_box(name) for role, name in _ROLES.items()}
        pickers = [down(label(_ROLES[role], "muted"), box, spacing=3) for role, box in self.roles.items()]
        self._pickers = frame(across(*pickers))
        self.sharers = QCheckBox("Also look for who shared each link (the cost is shown first)")
        self.arrange(self.box, self.file, self._pickers, self.table, self.note, self.sharers, grow=self.table)
        self.box.setVisible(not sources)
        self.file.setVisible(len(sources) > 1)
        self._pickers.hide()
        self.resize(920, 580)

        typing = QTimer(self, singleShot=True, interval=200)
        typing.timeout.connect(lambda: self._revise(text=self.box.toPlainText()))
        self.box.textChanged.connect(lambda: self.go.setEnabled(False))
        self.box.textChanged.connect(typing.start)
        self.box.pasted_too_long.connect(typing.stop)
        self.box.pasted_too_long.connect(self.box.hide)
        self.box.pasted_too_long.connect(lambda text: self._revise(text=text))
        self.file.currentIndexChanged.connect(lambda: self._revise())
        self._revise()

    def submit(self) -> None:
        for widget in (self.go, self.box, self.file, self._pickers):
            widget.setEnabled(False)
        self._progress = Progress()
        self._clock.start()
        read_media = partial(read_on_server, self._session.connection, self._progress)
        work = partial(create_batch, self._session.folder, list(self._sources), self._progress, read_media)
        self.worker.submit(work, self._finish, self._failed)

    def reject(self) -> None:
        self._progress.cancelled = True
        super().reject()

    def _show_progress(self) -> None:
        self.note.setText(
            f"{self._progress.message or 'Reading'}… {counted(self._progress.done, 'row')} so far"
        )

    def _finish(self, path: Path) -> None:
        self.accept()
        self.created.emit(path, self.sharers.isChecked())

    def _failed(self, message: str) -> None:
        self._clock.stop()
        self.note.clear()
        for widget in (self.go, self.box, self.file, self._pickers):
            widget.setEnabled(True)
        self.show_fault(message)

    def _role_box(self, name: str) -> QComboBox:
        box = QComboBox(minimumContentsLength=10)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setAccessibleName(f"{name} column")
        box.activated.connect(
            lambda: self._revise(columns=Columns(**{role: b.currentData() for role, b in self.roles.items()}))
        )
        return box

    def _revise(self, **changes: Any) -> None:
        place = self.file.currentIndex()
        source = self._sources[place] = replace(self._sources[place], **changes)
        self.go.setEnabled(False)
        self.worker.replace(lambda: preview(source), partial(self._show, source))

    def _show(self, source: Source, found: Preview) -> None:
        for role, box in self.roles.items():
            box.clear()
            box.addItem("None", None)
            for name in found.header:
                box.addItem(one_line(name), name)
            box.setCurrentIndex(max(box.findData(getattr(found.columns, role)), 0))
        self._pickers.setVisible(bool(found.header))
        self.table.show_items(found.rows)
        self.table.set_columns(_columns(found.rows))
        self.note.setText(
            "\n".join([*found.notes[:_SHOWN_NOTES], _describe(source, found.rows)]) if found.rows else ""
        )
        empty = source.path and not found.rows
        self.show_fault(
            found.fault or (" ".join([f"{source.name} has no rows.", *found.notes[-1:]]) if empty else "")
        )
        self.go.setEnabled(bool(found.rows))


def _columns(rows: Sequence[Part]) -> list[Column[Part]]:
    def cell(part: str, key: str, row: Part) -> str:
        value = getattr(row, part).get(key)
        return "" if value is None else one_line(str(value))

    taken = [key for key in _PARTS if any(row.article.get(key) for row in rows)]
    extras = list(dict.fromkeys(name for row in rows for name in row.extra))[:_SHOWN_EXTRAS]
    columns = [Column(_PARTS[key], partial(cell, "article", key), 20, grows=1) for key in taken]
    if any(row.error for row in rows):
        columns.append(Column("Problem", lambda row: row.error or "", 30, pill=lambda _: "bad"))
    return columns + [
        Column(one_line(name), partial(cell, "extra", name), 14, ink="muted") for name in extras
    ]


def _describe(source: Source, rows: Sequence[Part]) -> str:
    some = (
        f"A preview of the first {PREVIEW_ROWS} rows"
        if len(rows) == PREVIEW_ROWS
        else counted(len(rows), "row")
    )
    origin = source.name if source.path else "your text"
    fetched = (
        " A link is fetched when it comes without a text."
        if any(row.article.get("url") for row in rows)
        else ""
    )
    kept = " The grey columns stay with their rows." if any(row.extra for row in rows) else ""
    return f"{some} of {origin}.{fetched}{kept}"
