"""Faults that the user can put right; every interface shows their message as it is."""

from importlib.util import find_spec

_EXTRA_MODULES = {
    "train": "torch",
    "desktop": "PySide6",
    "postgres": "psycopg",
    "redis": "redis",
    "voice": "faster_whisper",
}


class InputError(ValueError):
    """Bad input. The message names the cause."""


def has_extra(extra: str) -> bool:
    return find_spec(_EXTRA_MODULES[extra]) is not None


def require_extra(extra: str, purpose: str) -> None:
    if not has_extra(extra):
        raise InputError(
            f'{purpose} needs the "{extra}" extra. In the source folder: pip install ".[{extra}]"'
        )
