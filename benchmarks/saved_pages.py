"""A folder of saved pages through `factlight check`, start to end, beside trafilatura's extraction alone.

python -m benchmarks.saved_pages DATA [PAGES]
"""

import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pages import saved_pages
from benchmarks.processes import factlight, show, timed

PAGES = 1_000  # the corpus has 343, so both sides read each about three times
_PEER = """
import pathlib, sys, trafilatura
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    trafilatura.extract(path.read_text("utf-8"))
"""


def run(data: Path, count: int = PAGES) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        home, folder = Path(scratch, "home"), Path(scratch, "pages")
        folder.mkdir()
        for number, (_, html) in enumerate(islice(cycle(saved_pages(data)), count)):
            (folder / f"{number}.html").write_text(html, "utf-8")
        factlight(home, "check", folder / "0.html")  # makes the home
        ours = factlight(home, "check", folder, "--format", "jsonl")
        theirs = timed([sys.executable, "-c", _PEER, folder])
    assert len(ours.rows()) == count
    return {
        "factlight check (pages a second)": count / ours.seconds,
        "trafilatura on one core (pages a second)": count / theirs.seconds,
        "times trafilatura": theirs.seconds / ours.seconds,
    }


if __name__ == "__main__":
    show(run(Path(sys.argv[1]), *map(int, sys.argv[2:])))
