"""How well real web pages are sorted into articles and others, and how quickly they are read."""

import gzip
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median

from ml.readable import NOT_ENGLISH, why_unreadable
from ml.records import ArticleInput
from ml.text.model import TextModel
from server.reading import Page, read_articles


def run(data: Path) -> dict[str, float]:
    folder = data / "pages"
    with gzip.open(folder / "gold.jsonl.gz") as lines:
        gold = [json.loads(line) for line in lines]
    markup = [gzip.decompress((folder / row["file"]).read_bytes()).decode(errors="replace") for row in gold]
    kinds = [_kind(row) for row in gold]
    _read(markup[0], None)  # imports
    pages, seconds = zip(
        *(_read(html, row.get("url")) for html, row in zip(markup, gold, strict=True)), strict=True
    )
    saved = [_read(html, None)[0] for html in markup]
    model = TextModel.load()
    scores = model.score([(page.title, page.text) for page in pages if page.text], explain=False)
    overlaps = [
        _word_f1(page.text, row["text"])
        for page, row in zip(pages, gold, strict=True)
        if page.text and row["page_type"] == "article" and row.get("text")
    ]
    flagged = sum(score.log_odds > model.flag_threshold for score in scores)
    return {
        **_shares(list(pages), kinds, ""),
        **_shares(saved, kinds, ", without the link"),
        "pages flagged (%)": 100 * flagged / len(pages),
        "extracted words against gold (F1)": mean(overlaps),
        "reading a page, median (ms)": 1000 * median(seconds),
        "reading a page, slowest (ms)": 1000 * max(seconds),
    }


def _kind(row: dict[str, str]) -> str:
    """Zyte's pages are news; WCXB's articles are mostly blogs and guides."""
    if row["page_type"] != "article":
        return "other"
    if why_unreadable("", row.get("text")) == NOT_ENGLISH:
        return "foreign"
    return "news" if "zyte" in row["file"] else "blog"


def _read(html: str, url: str | None) -> tuple[Page, float]:
    started = time.perf_counter()
    [page] = read_articles([ArticleInput(url=url, html=html)], allow_loopback=False)
    return page, time.perf_counter() - started


def _shares(pages: list[Page], kinds: list[str], suffix: str) -> dict[str, float]:
    def checked(*wanted: str) -> float:
        return 100 * mean(bool(page.text) for page, kind in zip(pages, kinds, strict=True) if kind in wanted)

    return {
        f"English news with a verdict{suffix} (%)": checked("news"),
        f"English articles with a verdict{suffix} (%)": checked("news", "blog"),
        f"non-articles left alone{suffix} (%)": 100 - checked("other"),
        f"articles in other languages left alone{suffix} (%)": 100 - checked("foreign"),
    }


def _word_f1(found: str, gold: str) -> float:
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, gold))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


if __name__ == "__main__":
    for name, value in run(Path(sys.argv[1])).items():
        print(f"{name}: {value:.3g}")
