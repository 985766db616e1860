"""Running a decoder in a child process, so that one that hangs, crashes or fills memory fails one file."""

import atexit
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from typing import Any

from ml.support.errors import InputError

MAX_MEMORY_BYTES = 2_500_000_000
MAX_SILENT_SECONDS = 120.0  # for one picture, one page or half a minute of speech
IDLE_SECONDS = 120  # then the child exits, and gives its models' memory back
_TICK_SECONDS = 0.1


class DecoderProcess:
    """One child, which keeps its models loaded and takes one file at a time."""

    def __init__(self) -> None:
        self._turn = Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._replies = SimpleQueue[bytes]()
        self._idle: Timer | None = None
        atexit.register(self.stop)

    def run(self, function: str, *args: object, tick: Callable[[], None] = lambda: None) -> Iterator[Any]:
        """What the generator "module:name" yields. Arguments and items travel as JSON.

        `tick` is called while waiting, and may raise to cancel. An `InputError` says what is wrong with
        the file, as the rest of a sentence that starts with its name.
        """
        while not self._turn.acquire(timeout=_TICK_SECONDS):
            tick()
        try:
            self._send([function, args])
            while "item" in (reply := self._receive(tick)):
                yield reply["item"]
        except BaseException:
            self.stop()  # it may still be at work
            raise
        finally:
            self._stop_when_idle()
            self._turn.release()
        if reply["error"]:
            raise InputError(reply["error"])

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.wait()
            with suppress(OSError):
                child.stdin and child.stdin.close()

    def _send(self, request: object) -> None:
        if self._idle:
            self._idle.cancel()
        if self._child is None or self._child.poll() is not None:
            self.stop()
            command = [sys.executable, "-P", "-m", "ml.inputs.decoding.child"]
            # Decoders print warnings that quote the file, which must not reach a log.
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            self._replies = SimpleQueue()
            Thread(target=_forward, args=(self._child, self._replies), daemon=True).start()
        assert self._child.stdin
        with suppress(OSError):  # its end is reported when the reply is awaited
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()

    def _receive(self, tick: Callable[[], None]) -> dict[str, Any]:
        deadline = monotonic() + MAX_SILENT_SECONDS
        while monotonic() < deadline:
            with suppress(Empty):
                if line := self._replies.get(timeout=_TICK_SECONDS):
                    return dict(json.loads(line))
                raise InputError("stopped the program that decodes it. The file may be damaged.")
            if self._memory() > MAX_MEMORY_BYTES:
                raise InputError(f"needs more than {MAX_MEMORY_BYTES // 1_000_000:,} MB of memory to decode.")
            tick()
        raise InputError(f"was still being decoded after {MAX_SILENT_SECONDS:g} seconds. It may be damaged.")

    def _memory(self) -> int:
        import psutil

        with suppress(psutil.Error):
            if self._child:
                child = psutil.Process(self._child.pid)
                # On Windows, a virtual environment's python.exe starts the real one.
                return sum(one.memory_info().rss for one in (child, *(child.children() if _WINDOWS else ())))
        return 0

    def _stop_when_idle(self) -> None:
        def stop() -> None:
            if self._turn.acquire(blocking=False):
                self.stop()
                self._turn.release()

        self._idle = Timer(IDLE_SECONDS, stop)
        self._idle.daemon = True
        self._idle.start()


_WINDOWS = sys.platform == "win32"


def _forward(child: "subprocess.Popen[bytes]", replies: SimpleQueue[bytes]) -> None:
    assert child.stdout
    with child.stdout:
        for line in child.stdout:
            if line.endswith(b"\n"):
                replies.put(line)
    replies.put(b"")


# Two, so that a long recording holds up no screenshot.
FOR_PICTURES, FOR_SPEECH = DecoderProcess(), DecoderProcess()
