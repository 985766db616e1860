"""Starting the app."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop.remote.local import LocalServer
from desktop.window import MainWindow


def application() -> QApplication:
    # The UI thread waits this long for Python's lock each time that it calls in while a worker computes.
    sys.setswitchinterval(0.0005)
    app = QApplication(["factlight"])
    app.setApplicationName("Factlight")
    app.setQuitOnLastWindowClosed(False)  # the tray may keep it running
    gc.freeze()  # a full collection stops every thread; it need not walk the imported modules
    return app


def main(home: Path, token_file: Path, serve: Sequence[str], port: int, paths: Sequence[Path] = ()) -> int:
    """`serve` is the command that starts the local server, which is looked for on `port` first."""
    app = application()
    window = MainWindow(LocalServer(home, token_file, serve, port))
    window.ended.connect(app.exit)
    window.show()
    if paths:
        window.commands.open_paths(paths)
    else:
        window.reopen()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: window.quit())
    pulse = QTimer(app, interval=500)
    pulse.timeout.connect(lambda: None)  # Python sees a signal only while it runs
    pulse.start()
    try:
        return app.exec()
    finally:
        window.shut_down()
