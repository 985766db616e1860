"""How often `factlight check` finds a text's fact-check and flags it, rightly and wrongly.

python -m benchmarks.claims_quality CORPORA [POSTS] [HOME]

It imports 32,000 checks, which takes minutes unless HOME has them from an earlier run. No text about a
measured claim was used in fitting. POSTS is the size of the largest samples, 300 by default.
"""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

from ml.claims.factchecks.published import Published
from ml.research.claims.alterations import altered
from ml.research.claims.data import ClaimData, Pair
from ml.research.claims.examples import news_as_posts
from tests.live import environment

Row = dict[str, Any]
Figure = tuple[str, list[bool]]

TUNED_ON = 500  # of the held-out posts set the thresholds, and their claims are left out here
_FIELDS = ("id", "claim", "title", "subtitle", "rating", "publisher", "url", "date")


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def import_checks(self, checks: Iterable[Published]) -> None:
        self._run("import", "factchecks", rows=({name: getattr(c, name) for name in _FIELDS} for c in checks))

    def check(self, rows: Iterable[Row]) -> list[Row]:
        return [json.loads(line) for line in self._run("check", "--format", "jsonl", rows=rows).splitlines()]

    def check_texts(self, texts: Iterable[str]) -> list[Row]:
        return self.check({"text": text} for text in texts)

    def _run(self, *arguments: str, rows: Iterable[Row]) -> bytes:
        with TemporaryDirectory() as folder:
            file = Path(folder, "rows.jsonl")
            file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
            command = [sys.executable, "-m", "server", *arguments, str(file)]
            settings = environment(self.folder, FACTLIGHT_MODEL_CACHE="")
            return subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True).stdout


def shows(result: Row, check: Published) -> bool:
    return any(shown["id"] == check.id for shown in result["fact_checks"])


def is_flagged(result: Row, check: Published | None = None) -> bool:
    """By a claim: that of this check, or any."""
    repeated = (c for c in result["fact_checks"] if c["match"] == "repeats_claim" and c["ruling"] == "false")
    return result["verdict"] == "likely_false" and any(not check or c["id"] == check.id for c in repeated)


def untuned_posts(data: ClaimData) -> list[Pair]:
    posts = data.pairs("checkthat2025")
    tuned_on = {post.check.id for post in posts[:TUNED_ON]}
    return [post for post in posts if post.check.id not in tuned_on]


def on_posts(home: Home, posts: Sequence[Pair]) -> Iterator[Figure]:
    figures = defaultdict(list)
    for post, result in zip(posts, home.check_texts(post.text for post in posts), strict=True):
        for language in ("all", post.language):
            figures[f"checkthat2025, {language}: right check shown"].append(shows(result, post.check))
            figures[f"checkthat2025, {language}: flagged by it"].append(is_flagged(result, post.check))
    yield from sorted(figures.items())


def on_stances(home: Home, data: ClaimData, size: int) -> Iterator[Figure]:
    figures = defaultdict(list)
    tweets = data.pairs("factgpt")
    for tweet, result in zip(tweets, home.check_texts(tweet.text for tweet in tweets), strict=True):
        figures[f"factgpt, {tweet.stance}: flagged by its check"].append(is_flagged(result, tweet.check))
        figures[f"factgpt, {tweet.stance}: flagged by any"].append(is_flagged(result))
    debunks = [
        *data.debunks()[-size // 2 :],
        *(p for p in data.pairs("emergent")[-size:] if p.stance == "denies"),
    ]
    for debunk, result in zip(debunks, home.check_texts(debunk.text for debunk in debunks), strict=True):
        figures[f"debunks, {debunk.language}: flagged"].append(is_flagged(result))
    false = [check for check in data.own_checks() if check.ruling == "false"][-size:]
    changed = list(islice(altered(false), size // 3))
    for (kind, pair), result in zip(changed, home.check_texts(pair.text for _, pair in changed), strict=True):
        figures[f"invented, {kind}: flagged"].append(is_flagged(result, pair.check))
    yield from sorted(figures.items())
    yield "word for word: flagged", list(map(is_flagged, home.check_texts(check.claim for check in false)))


def on_news(home: Home, data: ClaimData, size: int) -> Iterator[Figure]:
    samples = {
        "English articles": data.news(english=True)[-3 * size :],
        "other articles": data.news(english=False)[-size // 2 :],
    }
    results = {
        name: home.check({"url": story.url, "title": story.title, "text": story.text} for story in stories)
        for name, stories in samples.items()
    }
    results["headlines and openings as messages"] = home.check_texts(
        news_as_posts(data, TUNED_ON + size)[-size:]
    )
    for name, own in results.items():
        yield f"sound news, {name}: flagged by a claim", list(map(is_flagged, own))
        yield f"sound news, {name}: shows a check", [bool(result["fact_checks"]) for result in own]


def measure(corpora: Path, size: int, without: Home, scratch: Path) -> Iterator[Figure]:
    """`without` gets every check but those of the posts."""
    data = ClaimData(corpora, held_out=True)
    everyone = untuned_posts(data)
    posts, own = everyone[:size], {post.check.id for post in everyone}
    without.import_checks(check for check in data.checks if check.id not in own)
    home = Home(copytree(without.folder, scratch / "with"))
    home.import_checks(check for check in data.checks if check.id in own)
    yield from on_posts(home, posts)
    unchecked = without.check_texts(post.text for post in posts)
    yield "checkthat2025, all: flagged when their check is not imported", list(map(is_flagged, unchecked))
    yield from on_stances(home, data, size)
    yield from on_news(home, data, size)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        given = dict(enumerate(sys.argv))
        kept = Home(Path(given.get(3, f"{temporary}/without")))
        for name, outcomes in measure(Path(given[1]), int(given.get(2, 300)), kept, Path(temporary)):
            print(
                f"{name}: {sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)} of {len(outcomes)})",
                flush=True,
            )
