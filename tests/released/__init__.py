"""Invented data as each release stored it. `make.py` wrote the files beside this one."""

import gzip
from pathlib import Path

RELEASES = ("0.1.0", "0.2.0")


def stored(release, suffix):
    return gzip.decompress(Path(__file__).with_name(f"{release}.{suffix}.gz").read_bytes())
