"""The lines of a JSON Lines file, gzipped or not, within limits that no real corpus reaches."""

import gzip
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ml.support.errors import InputError

MAX_LINE_BYTES = 32_000_000
MAX_COMPRESSION = 200  # real corpora unpack to a few times their size, and gzip can reach 1,000


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank."""
    try:
        if path.suffix == ".gz":
            _refuse_bomb(path)
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), 1):
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(
                        f"{path.name}, line {number} is longer than {MAX_LINE_BYTES // 10**6} MB. "
                        "A corpus has one JSON object on each line."
                    )
                if content := line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield number, content
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read: {error}") from error


def _refuse_bomb(path: Path) -> None:
    """Unpacking alone is a hundred times quicker than reading rows, so it is done first."""
    with path.open("rb") as packed, gzip.open(packed) as unpacked:
        while unpacked.read(1 << 20):
            if unpacked.tell() > max(MAX_LINE_BYTES, MAX_COMPRESSION * packed.tell()):
                raise InputError(
                    f"{path.name} unpacks to over {MAX_COMPRESSION} times its size, which real data "
                    "does not. If it is a corpus, unpack it first."
                )
