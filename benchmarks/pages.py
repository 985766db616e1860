"""How well real web pages are sorted into articles and others, and how quickly they are read.

python -m benchmarks.pages DATA
"""

import gzip
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from ml.corpora.folder import Corpus
from ml.inputs.language import ENGLISH, detect_language
from ml.inputs.readable import why_unreadable
from ml.schema.reasons import OTHER_LANGUAGE
from ml.text.model import TextModel
from server.reading import Page
from server.reading.markup import read_html

_SENTENCE = "The council said that the new bridge will open in the spring of next year. "


class Reading(NamedTuple):
    kind: str
    gold: str
    page: Page
    seconds: float


def run(data: Path) -> dict[str, float]:
    readings = load(data)
    model = TextModel.load()
    scores = model.score(
        [(r.page.title, r.page.text) for r in readings if r.page.text and not r.page.reason], explain=False
    )
    flagged = sum(score.log_odds > model.flag_threshold and not score.satire for score in scores)
    articles = [r for r in readings if r.page.text and r.gold and r.kind in ("news", "blog")]
    return {
        **sorting(readings),
        **sorting(load(data, with_links=False), ", without the link"),
        "pages flagged (%)": 100 * flagged / len(readings),
        "extracted words against gold (F1)": mean(_word_f1(r.page.text, r.gold) for r in articles),
        "corpus articles called unreadable (%)": 100 * mean(_unreadable(data / "web")),
        "reading a page, median (ms)": 1000 * median(r.seconds for r in readings),
        "reading the slowest hostile page (s)": max(_timed(html, None)[1] for html in _hostile_pages()),
    }


def load(data: Path, with_links: bool = True) -> list[Reading]:
    return [
        Reading(_kind(row), row.get("text", ""), *_timed(html, row.get("url") if with_links else None))
        for row, html in saved_pages(data)
    ]


def saved_pages(data: Path) -> Iterator[tuple[dict[str, str], str]]:
    with gzip.open(data / "pages" / "gold.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            yield row, gzip.decompress((data / "pages" / row["file"]).read_bytes()).decode(errors="replace")


def sorting(readings: list[Reading], suffix: str = "") -> dict[str, float]:
    def checked(*kinds: str) -> float:
        return 100 * mean(not (r.page.reason or r.page.error) for r in readings if r.kind in kinds)

    return {
        f"English news with a verdict{suffix} (%)": checked("news"),
        f"English articles with a verdict{suffix} (%)": checked("news", "blog"),
        f"non-articles left alone{suffix} (%)": 100 - checked("other"),
        f"articles in other languages known as such{suffix} (%)": 100
        * mean(r.page.reason == OTHER_LANGUAGE for r in readings if r.kind == "foreign"),
    }


def _unreadable(corpora: Path) -> Iterator[bool]:
    for folder in filter(Corpus.is_corpus, corpora.iterdir()):
        yield from (why_unreadable(row.title, row.text) is not None for row in Corpus(folder).articles())


def _kind(row: dict[str, str]) -> str:
    """Zyte's pages are news; WCXB's articles are mostly blogs and guides."""
    if row["page_type"] != "article":
        return "other"
    if detect_language(row.get("text", "")) not in (None, ENGLISH):
        return "foreign"
    return "news" if "zyte" in row["file"] else "blog"


def _timed(html: str, url: str | None) -> tuple[Page, float]:
    started = time.perf_counter()
    return read_html(html, url), time.perf_counter() - started


def _hostile_pages() -> Iterator[str]:
    """Within the limits, and shaped to make parsers and extractors slow."""
    quotes = "<blockquote><ul><li>{n} {text}" * 80 + "</li></ul></blockquote>" * 80
    for opening, piece, count in (
        ("<p>", "<span>{n} {text}</span> of ", 70_000),
        ("<p>", "<img>{n} and the bridge will open in the spring of next year ", 140_000),
        ("<div>", "<div></div>{n} and the bridge will open in spring ", 70_000),
        ("<div>" * 240, "<p>{n} {text}</p>", 50_000),
        ("<table>", "<tr><td colspan=1000 rowspan=1000>{n} {text}</td></tr>", 20_000),
        ("", "<div class='" + "ab " * 600 + "{n}'>{text}</div>", 5_000),
        ("", quotes, 200),
        ("<h1>The new bridge</h1>", "<h1>A heading {n} for it</h1><p>{text}</p><h3>Related</h3>", 20_000),
        ("<style>", ".a{n} div div p .b{{display:none}}", 100_000),
        ("<style>div div p .b{color:red;background:red}</style>" + "<div>" * 240, "<i class=b> </i>", 70_000),
    ):
        yield opening + "".join(piece.format(n=n, text=_SENTENCE) for n in range(count))


def _word_f1(found: str, gold: str) -> float:
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, gold))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1])).items():
        print(f"{name}: {value:.3g}")
