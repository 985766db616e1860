"""How well pictures and speech are read, and whether a claim that is read still finds its fact-check.

python -m benchmarks.readers_quality CORPORA [memes|x|posts|speech]... [--sample N] [--home FOLDER]

The memes, the X pages, the posts and the claims are real. Screenshots are taken here, and speech is
synthesised with eSpeak NG. Memes and X pages guided the layout rules, so they are not held out.
"""

import argparse
import gzip
import json
import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from anyascii import anyascii

import factlight
from benchmarks import screenshots
from benchmarks.processes import write_rows
from ml.inputs.parts import read_parts
from server.cli import main as command
from tests.media import encoded, spoken
from tests.offline import OFFLINE

Figures = Iterator[tuple[str, float]]

_LATIN = ("de", "en", "es", "fr", "id", "pl", "pt")
_LONGEST_POST = 700  # characters; more would not fit on a phone's screen
_VOICES = ("en-us", "en-gb", "en-us+f3")
_POST_TEXT = "[data-testid=tweetText]"


class Bench(NamedTuple):
    data: Path
    scratch: Path
    sample: int

    def saved(self, name: str, content: bytes) -> Path:
        (self.scratch / name).write_bytes(content)
        return self.scratch / name


def _rows(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as file:
        return list(map(json.loads, file))


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[a-z\d]+", anyascii(text).lower().replace("'", "")))


def _read(path: Path) -> Counter[str]:
    [part] = read_parts(path)
    return _words(part.article.get("text", ""))


def _import(checks: Path) -> None:
    command(["import", "factchecks", str(checks)], standalone_mode=False)


def memes(bench: Bench) -> Figures:
    folder = bench.data / "pictures/memes"
    pairs = [(_words(row["text"]), _read(folder / row["file"])) for row in _rows(folder / "index.jsonl.gz")]
    total = sum(written.total() for written, _ in pairs)
    yield f"of {total} words in {len(pairs)} memes are read", sum((a & b).total() for a, b in pairs) / total


def x(bench: Bench) -> Figures:
    """The captures that show a post in Latin letters; the others hold emoji, Japanese or a dialog."""
    pairs = []
    with screenshots.phone() as page:
        for path in sorted((bench.data / "social-pages/x").glob("*tweet*.html")):
            for dark in (False, True):
                shot = screenshots.of_x_page(page, path.read_text(encoding="utf-8"), dark)
                posted = _words(" ".join(page.locator(_POST_TEXT).all_inner_texts()))
                pairs.append((posted, _read(bench.saved("x.png", shot))))
    found = sum((posted & read).total() for posted, read in pairs)
    yield (
        f"of the posts' words in {len(pairs)} screenshots are read",
        found / sum(a.total() for a, _ in pairs),
    )
    own = sum(count for posted, read in pairs for word, count in read.items() if word in posted)
    yield "of the words read are the posts' own", own / sum(read.total() for _, read in pairs)


def posts(bench: Bench) -> Figures:
    """The corpus has no ratings, so each claim is imported as false."""
    pairs = _rows(bench.data / "claims/checkthat2025/pairs.jsonl.gz")
    latin = [
        p for p in pairs if p["language"] in _LATIN and not p["verbatim"] and len(p["post"]) <= _LONGEST_POST
    ]
    chosen = random.Random(0).sample(latin, 3 * bench.sample)
    checks = {p["claim_id"]: {"id": p["claim_id"], "claim": p["claim"], "rating": "false"} for p in chosen}
    _import(write_rows(bench.scratch / "checks.jsonl", checks.values()))
    as_text = factlight.check([{"text": pair["post"]} for pair in chosen])
    flagged = [
        pair["post"]
        for pair, result in zip(chosen, as_text, strict=True)
        if result.verdict == "likely_false" and result.ground == "ruling"
    ]
    with screenshots.phone() as page:
        shots = [screenshots.of_post(page, post, dark=bool(n % 2)) for n, post in enumerate(flagged)]
    files = [bench.saved(f"{n}.jpg", screenshots.recompressed(shot)) for n, shot in enumerate(shots)]
    results = factlight.check(files)
    yield (
        f"of {len(files)} flagged posts are flagged as screenshots",
        fmean(r.verdict == "likely_false" for r in results),
    )
    again = [bench.saved(f"{n}b.jpg", screenshots.recompressed(s, 480, 30)) for n, s in enumerate(shots[:20])]
    groups = [result.group for result in factlight.check([*files[: len(again)], *again], groups=True)]
    together = (
        one is not None and one == other for one, other in zip(groups, groups[len(again) :], strict=False)
    )
    yield f"of {len(again)} are grouped with a smaller copy", fmean(together)


def speech(bench: Bench) -> Figures:
    path = bench.data / "factchecks/checkthat2022-2a/factchecks.jsonl.gz"
    _import(path)
    command(["setup", "--yes", "--only", "voice"], standalone_mode=False)
    claims = [row for row in _rows(path) if row["rating"] == "false" and 8 <= len(row["claim"].split()) <= 30]
    chosen = random.Random(0).sample(claims, bench.sample)
    notes = [
        bench.saved(f"{n}.opus", encoded(spoken(row["claim"], _VOICES[n % len(_VOICES)])))
        for n, row in enumerate(chosen)
    ]
    results = factlight.check(notes)
    found = (
        row["url"] in {check.url for check in r.fact_checks} for row, r in zip(chosen, results, strict=True)
    )
    yield f"of {len(notes)} synthesised claims find their check", fmean(found)
    yield "of them are flagged", fmean(result.verdict == "likely_false" for result in results)


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (memes, x, posts, speech)}
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=list(measures))
    parser.add_argument("--sample", type=int, default=40)
    parser.add_argument("--home", help="A data folder to keep, so that the next run imports nothing")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ |= OFFLINE | {
            "FACTLIGHT_HOME": options.home or f"{scratch}/home",
            "FACTLIGHT_MODEL_CACHE": "",
        }
        for name in options.names:
            for what, share in measures[name](Bench(options.data, Path(scratch), options.sample)):
                print(f"{share:.1%} {what}", flush=True)
