"""Files that let an interrupted rebuild go on. Each is written whole or not at all."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import orjson
from pydantic import TypeAdapter

Value = TypeVar("Value")


def workshop_for(cache: Path, *inputs: object) -> Path:
    """Checkpoints belong to one set of texts and settings, so a change starts afresh."""
    work = cache / hashlib.sha256(orjson.dumps(inputs)).hexdigest()[:12]
    work.mkdir(parents=True, exist_ok=True)
    return work


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    partial = path.with_suffix(".partial")
    yield partial
    partial.replace(path)


def remembered(path: Path, shape: type[Value], make: Callable[[], Value]) -> Value:
    adapter = TypeAdapter(shape)
    if not path.exists():
        with whole_file(path) as partial:
            partial.write_bytes(adapter.dump_json(make()))
    return adapter.validate_json(path.read_bytes())
