"""How often a text's claim finds its fact-check and is flagged by it, rightly and wrongly.

python -m benchmarks.factcheck_quality CORPORA

The weights were fitted on the train posts and on other news. Only the claim is measured, not the wording.
"""

import random
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from ml.claims.claims import Claimant, Match, matches
from ml.claims.factchecks.published import Published
from ml.claims.factchecks.ratings import ruling_of
from ml.claims.matches import is_short
from ml.claims.search import Search
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.search_weights import (
    OPENING_CHARS,
    Post,
    checks_of,
    fetched_encoder,
    news_of,
    posts_of,
    search_over,
)

SAMPLE, ARTICLES = 1_000, 5_000
OPENING_LINES = ("Is this true?\n\n", "Forwarded many times\n", "My neighbour swears by this one:\n", "")
NAMES = ("Norway", "Olivia Brandt", "Toyota", "Denver")
_BYLINE = re.compile(r"—[^—]*\(@\w+\)[^—]*$")


class Trial:
    def __init__(self, search: Search, checks: Sequence[Published]) -> None:
        self.search, self.checks = search, checks

    def found(self, claimants: Iterable[Claimant]) -> list[dict[int, Match]]:
        return matches(self.search, list(claimants), lambda _: True)

    def is_flagged(self, found: dict[int, Match]) -> bool:
        repeated = (self.checks[place] for place, match in found.items() if match == "repeats_claim")
        return any(ruling_of(check.rating) == "false" for check in repeated)

    def flagged(self, texts: Iterable[str]) -> float:
        return fmean(map(self.is_flagged, self.found(map(message, texts))))


def message(text: str) -> Claimant:
    return Claimant("", text, is_message=is_short("", text))


def on_posts(trial: Trial, posts: Sequence[Post]) -> Iterator[tuple[str, float]]:
    ratings = {check.id: check.rating for check in trial.checks}
    false = [post.text for post in posts if ratings[post.check_ids[0]] in ("false", "mostly-false")]
    true = [post.text for post in posts if ruling_of(ratings[post.check_ids[0]]) == "true"]
    yield f"{len(false)} posts of a false claim, flagged", trial.flagged(false)
    yield "the same without their bylines", trial.flagged(_BYLINE.sub("", text) for text in false)
    yield f"{len(true)} posts of a true claim, flagged", trial.flagged(true)
    shown = zip(posts, trial.found(message(post.text) for post in posts), strict=True)
    yield "right check shown", fmean(any(trial.checks[i].id in p.check_ids for i in ids) for p, ids in shown)


def rewritten(checks: Sequence[Published]) -> dict[str, list[str]]:
    """False claims as they stand, and in ways that must not be flagged."""
    chance = random.Random(0)
    false = chance.sample([check for check in checks if ruling_of(check.rating) == "false"], SAMPLE)
    claims = [check.statement for check in false]
    slugs = [
        (check.url or "").rstrip("/").rpartition("/")[2]
        for check in checks
        if check.publisher == "PolitiFact"
    ]
    debunks = chance.sample([slug[3:].replace("-", " ") for slug in slugs if slug.startswith("no-")], SAMPLE)
    name, number = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)*"), re.compile(r"(?<![\w-])\d+")
    return {
        "word for word, under an opening line": [
            chance.choice(OPENING_LINES) + check.claim for check in false
        ],
        "debunks": [f"No, {debunk}." for debunk in debunks],
        "another name": [name.sub(chance.choice(NAMES), c, 1) for c in claims if name.search(c)],
        "another number": [
            number.sub(lambda n: str(int(n[0]) + 7), c, 1) for c in claims if number.search(c)
        ],
    }


def on_news(trial: Trial, news: Sequence[Story], tweets: Sequence[str]) -> Iterator[tuple[str, float]]:
    articles = trial.found(Claimant(story.title, story.text) for story in news[:ARTICLES])
    yield "mainstream articles flagged, with no site ratings", fmean(map(trial.is_flagged, articles))
    yield "mainstream articles that show a check", fmean(map(bool, articles))
    openings = trial.found(message(story.text[:OPENING_CHARS]) for story in news[:SAMPLE])
    yield "their openings as posts, flagged", fmean(map(trial.is_flagged, openings))
    yield "their openings as posts that show a check", fmean(map(bool, openings))
    tagged = (f"{story.text[:OPENING_CHARS]} #news" for story in news[:SAMPLE])
    yield "their openings with a hashtag, flagged", trial.flagged(tagged)
    yield "PHEME's true posts, flagged", trial.flagged(tweets)


def measure(data: Path) -> Iterator[tuple[str, float]]:
    checks, news = checks_of(data), news_of(data)[1]
    tweets = [story.text or "" for story in Corpus(data / "pheme").articles() if story.label == "real"][::5]
    words = search_over(checks, None)
    encoder = fetched_encoder()
    for mode, search in (("meaning", words._replace(encoder=lambda: encoder)), ("words alone", words)):
        trial = Trial(search, checks)
        for split in ("train", "dev", "devtest"):
            yield from ((f"{mode}, {split}: {name}", v) for name, v in on_posts(trial, posts_of(data, split)))
        yield from ((f"{mode}, flagged: {name}", trial.flagged(t)) for name, t in rewritten(checks).items())
        yield from ((f"{mode}: {name}", value) for name, value in on_news(trial, news, tweets))


if __name__ == "__main__":
    for name, value in measure(Path(sys.argv[1])):
        print(f"{name}: {value:.2%}", flush=True)
