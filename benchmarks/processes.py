"""Timing whole processes, with their peak memory."""

import json
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from time import perf_counter
from typing import Any

import psutil

from tests.live import FACTLIGHT, environment


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0
    output: str = ""

    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.split("\n") if line]


def with_helpers(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def megabytes(process: psutil.Process) -> float:
    """Resident memory, with that of every process that it has started."""
    total = 0
    for one in with_helpers(process):
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total / 1e6


@contextmanager
def watching(pid: int) -> Iterator[Cost]:
    cost, ended, process = Cost(), Event(), psutil.Process(pid)

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not ended.wait(0.1):
                cost.megabytes = max(cost.megabytes, megabytes(process))

    Thread(target=watch, daemon=True).start()
    started = perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = perf_counter() - started
        ended.set()


def timed(command: Sequence[object], env: dict[str, str] | None = None) -> Cost:
    with TemporaryFile() as output, TemporaryFile() as errors:
        process = subprocess.Popen(list(map(str, command)), env=env, stdout=output, stderr=errors)
        with watching(process.pid) as cost:
            process.wait()
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(errors.read().decode()[-2000:])
        cost.output = output.read().decode()
    return cost


def factlight(home: Path, *arguments: object) -> Cost:
    return timed([*FACTLIGHT, *arguments], environment(home))


def write_rows(path: Path, rows: Iterable[object]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def show(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{value:12,.{0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 3}f}  {name}", flush=True)
