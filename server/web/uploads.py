"""Saving an upload under a name that every system accepts."""

import re
from pathlib import Path

_NOT_IN_A_FILE_NAME = re.compile(
    r'[\0-\x1f<>:"/\\|?*]|^\.*$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\s*(?:\.|$))', re.I
)
_LONGEST_STEM, _LONGEST_SUFFIX = 200, 20  # in bytes; file systems allow 255


def safe_name(name: str) -> str:
    """Unlike Werkzeug's `secure_filename`, it keeps other scripts, since results show the name."""
    path = Path(_NOT_IN_A_FILE_NAME.sub("_", name))
    stem, suffix = (piece.encode(errors="replace") for piece in (path.stem, path.suffix))
    return (stem[:_LONGEST_STEM] + suffix[:_LONGEST_SUFFIX]).decode(errors="ignore")
