"""What every system's entries have in common."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from ml.support.errors import InputError
from ml.support.files import replacing


class Entry(ABC):
    place: str  # where a person would find it
    starts_at_once = False  # installing it also starts the server

    def works_here(self) -> bool:
        return True

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def is_current(self) -> bool:
        """It would start this installation, on this data folder."""

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def remove(self) -> None: ...


class FileEntry(Entry):
    def __init__(self, path: Path, content: bytes, mode: int = 0o644) -> None:
        self.path, self.content, self.mode = path, content, mode
        self.place = str(path)

    def exists(self) -> bool:
        return self.path.exists()

    def is_current(self) -> bool:
        return self.exists() and self.path.read_bytes() == self.content

    def install(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self.path, self.mode) as draft:
            draft.write_bytes(self.content)

    def remove(self) -> None:
        self.path.unlink()


def run_tool(*command: str, env: Mapping[str, str] | None = None) -> str:
    try:
        ended = subprocess.run(command, env=env, capture_output=True, text=True, timeout=30, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{command[0]} could not be run: {error}") from None
    if ended.returncode:
        raise InputError(f"{command[0]} failed: {ended.stderr.strip() or ended.returncode}")
    return ended.stdout


def succeeds(*command: str) -> bool:
    try:
        run_tool(*command)
    except InputError:
        return False
    return True
