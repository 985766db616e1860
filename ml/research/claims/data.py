"""The public fact-checks, posts and news on which claim matching is fitted and measured.

Everything is split by its claim, so that no text about a measured claim is seen in fitting.
"""

import gzip
import json
import random
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from ml.claims.factchecks.files import read_checks
from ml.claims.factchecks.published import Published
from ml.corpora.folder import Corpus
from ml.corpora.story import Story

_CHECKS = ("checkthat2022-2a", "politifact-2023", "factckbr")
_PAIRS = ("checkthat2025", "factgpt", "emergent")
_ENGLISH_NEWS = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")
_BYLINE = re.compile(r"—[^—]*\(@\w+\)[^—]*$")
_HELD_OUT = 0.4


class Pair(NamedTuple):
    text: str
    check: Published
    stance: str  # repeats, denies or neutral
    language: str


def is_held_out(claim: str) -> bool:
    return crc32(claim.encode()) % 100 < 100 * _HELD_OUT


class ClaimData:
    def __init__(self, corpora: Path, held_out: bool) -> None:
        self._corpora, self._held_out = corpora, held_out

    @cached_property
    def published(self) -> list[Published]:
        """Real checks with their ratings, on both sides of the split."""
        folder = self._corpora / "factchecks"
        return [check for name in _CHECKS for check in read_checks(folder / name / "factchecks.jsonl.gz")]

    @cached_property
    def checks(self) -> list[Published]:
        """All that is searched: the published checks, and the claims of the labelled pairs."""
        claims = {row["claim_id"]: _as_check(row) for name in _PAIRS for row in self._rows(name)}
        return [*self.published, *claims.values()]

    def own_checks(self) -> list[Published]:
        """Those of the published checks that are on this side of the split, shuffled."""
        own = [check for check in self.published if is_held_out(check.claim) == self._held_out]
        return random.Random(0).sample(own, len(own))

    def pairs(self, name: str) -> list[Pair]:
        rows = (row for row in self._rows(name) if not row.get("verbatim"))
        return self._own([Pair(row["post"], _as_check(row), row["stance"], row["language"]) for row in rows])

    def snopes_posts(self) -> list[Pair]:
        """Posts that Snopes quoted, without their bylines. Some of them dispute their claim."""
        checks = {check.id: check for check in self.published}
        files = sorted((self._corpora / "factchecks" / _CHECKS[0]).glob("queries-*.jsonl"))
        rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
        return self._own(
            [
                Pair(_BYLINE.sub("", row["text"]), checks[row["factcheck_ids"][0]], "repeats", "en")
                for row in rows
            ]
        )

    def debunks(self) -> list[Pair]:
        """Fact-checkers' own headlines and summaries for claims that they rated false."""
        return self._own([pair for check in self.published for pair in _debunks(check)])

    def news(self, english: bool) -> list[Story]:
        others = sorted((self._corpora / "web-other-languages").glob("*/"))
        folders = [self._corpora / "web" / name for name in _ENGLISH_NEWS] if english else others
        sound = (story for folder in folders for story in Corpus(folder).stories() if story.label == "real")
        own = [story for story in sound if is_held_out(story.text) == self._held_out]
        return random.Random(0).sample(own, len(own))

    def remarks(self) -> list[str]:
        """Everyday replies on X, which make no checked claim."""
        with gzip.open(self._corpora / "pheme" / "engagements.jsonl.gz") as lines:
            texts = sorted({re.sub(r"@\w+", "", json.loads(line).get("text", "")).strip() for line in lines})
        own = [text for text in texts if len(text) > 20 and is_held_out(text) == self._held_out]
        return random.Random(0).sample(own, len(own))

    def _own(self, pairs: list[Pair]) -> list[Pair]:
        own = [pair for pair in pairs if is_held_out(pair.check.claim) == self._held_out]
        return random.Random(0).sample(own, len(own))

    def _rows(self, name: str) -> Iterator[dict[str, Any]]:
        with gzip.open(self._corpora / "claims" / name / "pairs.jsonl.gz") as lines:
            yield from map(json.loads, lines)


def _as_check(row: dict[str, Any]) -> Published:
    return Published(row["claim"], row["claim_id"], rating="False")


def _debunks(check: Published) -> Iterator[Pair]:
    if (check.rating or "").lower() not in ("false", "pants-fire", "falso"):
        return
    slug = (check.url or "").rstrip("/").rpartition("/")[2]
    if check.publisher == "PolitiFact" and slug.startswith("no-"):
        yield Pair(f"No, {slug[3:].replace('-', ' ')}.", check, "denies", "en")
    elif check.subtitle and re.search(r"\b(?:not|false|fake|hoax|no evidence)\b|n't\b", check.subtitle):
        yield Pair(check.subtitle, check, "denies", "en")
    elif check.title and re.search(r"(?i)\b(?:não|fals[oa]s?)\b", check.title):
        yield Pair(check.title, check, "denies", "pt")
