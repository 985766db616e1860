"""The system's file dialogs, opened without blocking."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from desktop.batch.format import SUFFIX
from ml.inputs.readers import SUFFIXES, TABLE_SUFFIXES

_Mode = QFileDialog.FileMode


def dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def choose_inputs(parent: QWidget, chosen: Callable[[list[Path]], object]) -> None:
    filters = [_filter("Anything that Factlight reads", (*SUFFIXES, SUFFIX)), "All files (*)"]
    _dialog(parent, "Open", _Mode.ExistingFiles, filters, chosen).open()


def choose_folder(parent: QWidget, chosen: Callable[[list[Path]], object]) -> None:
    _dialog(parent, "Open a folder", _Mode.Directory, [], chosen).open()


def choose_table(parent: QWidget, chosen: Callable[[Path], object]) -> None:
    filters = [_filter("Tables and lists", (*TABLE_SUFFIXES, ".txt"))]
    _dialog(parent, "Import", _Mode.ExistingFile, filters, lambda paths: chosen(paths[0])).open()


def choose_target(
    parent: QWidget, stem: str, formats: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    suffixes = {_filter(name, [suffix]): suffix for suffix, name in formats.items()}
    dialog = _dialog(parent, "Save", _Mode.AnyFile, list(suffixes), lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(suffixes[name]))
    dialog.selectFile(stem.replace(".", " "))  # after a dot, the suffix would not be added
    dialog.open()


def _filter(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def _dialog(
    parent: QWidget, title: str, mode: _Mode, filters: list[str], chosen: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(mode)
    dialog.setNameFilters(filters)
    dialog.accepted.connect(lambda: chosen([Path(name) for name in dialog.selectedFiles()]))
    dialog.finished.connect(dialog.deleteLater)
    return dialog
