"""Fitting the weights of search, on CheckThat's train queries and on ordinary news.

python -m ml.research.search_weights CORPORA
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ml.claims.background import COMMON_WORDS, LEAST_LISTED, OUT_OF
from ml.claims.encoder import Encoder, download
from ml.claims.factchecks.files import read_checks
from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.search import FOR_POST, WEIGHTS, Search
from ml.claims.words import spelled, term_of, terms
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.support.errors import InputError

CHECK_THAT = "factchecks/checkthat2022-2a"
POLITIFACT = "factchecks/politifact-2023"
NEWS = ("mainstream_2024_2026", "allsides", "health_stories", "bbc_2005", "recovery")
HEADLINES, OPENINGS, OPENING_CHARS = 2_000, 750, 220
_FOR_NEWS = FOR_POST._replace(candidates=2, least_score=18)


class Post(NamedTuple):
    text: str
    check_ids: list[str]


def checks_of(data: Path) -> list[Published]:
    return [c for name in (CHECK_THAT, POLITIFACT) for c in read_checks(data / name / "factchecks.jsonl.gz")]


def posts_of(data: Path, split: str) -> list[Post]:
    rows = map(json.loads, (data / CHECK_THAT / f"queries-{split}.jsonl").read_bytes().splitlines())
    return [Post(row["text"], row["factcheck_ids"]) for row in rows]


def news_of(data: Path) -> tuple[list[Story], list[Story]]:
    """The stories to fit on, and the rest."""
    news = [s for name in NEWS for s in Corpus(data / "web" / name).stories() if s.label == "real"]
    random.Random(0).shuffle(news)
    return news[:HEADLINES], news[HEADLINES:]


def search_over(checks: Sequence[Published], encoder: Encoder | None) -> Search:
    """A check's id is its place in `checks`."""
    index = WordIndex.build(enumerate(check.searchable for check in checks))
    return Search(index, lambda ids: {place: checks[place] for place in ids}, lambda: encoder)


def fetched_encoder() -> Encoder:
    if (files := download()) is None:
        raise InputError("The sentence encoder could not be fetched.")
    return Encoder(*files)


def fit(data: Path, encoder: Encoder) -> dict[str, dict[str, float]]:
    search, posts, news = search_over(checks_of(data), encoder), posts_of(data, "train"), news_of(data)[0]
    examples = [
        (pair, pair.check.id in post.check_ids)
        for post, pairs in zip(posts, search.pairs([(post.text, FOR_POST) for post in posts]), strict=True)
        for pair in pairs.values()
        if pair.check.publisher
        == "Snopes"  # only these were matched to the posts, so others may be right too
    ]
    texts = [story.title for story in news] + [story.text[:OPENING_CHARS] for story in news[:OPENINGS]]
    examples += [
        (p, False) for pairs in search.pairs([(text, _FOR_NEWS) for text in texts]) for p in pairs.values()
    ]
    labels = [is_right for _, is_right in examples]
    words = [pair.word_features() for pair, _ in examples]
    meaning = [row | pair.meaning_features(encoder) for row, (pair, _) in zip(words, examples, strict=True)]
    return {"words": _regression(words, labels), "meaning": _regression(meaning, labels)}


def common_words(checks: Sequence[Published]) -> dict[int, str]:
    """One spelling of each common stem, by how many checks in `OUT_OF` have it."""
    holders = Counter(term for check in checks for term in set(terms(check.searchable)))
    spellings = Counter(word for check in checks for word in spelled(check.searchable.lower()))
    commonest = {term_of(word): word for word, _ in reversed(spellings.most_common())}
    listed = defaultdict(list)
    for term, count in holders.most_common():
        if (share := int(float(f"{count * OUT_OF / len(checks):.2g}"))) >= LEAST_LISTED:
            listed[share].append(commonest[term])
    return {share: " ".join(sorted(words)) for share, words in listed.items()}


def _regression(rows: list[dict[str, float]], labels: list[bool]) -> dict[str, float]:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=10, max_iter=2_000).fit([list(row.values()) for row in rows], labels)
    weights = zip(["bias", *rows[0]], [model.intercept_[0], *model.coef_[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in weights}


if __name__ == "__main__":
    corpora = Path(sys.argv[1])
    COMMON_WORDS.write_text(json.dumps(common_words(checks_of(corpora)), indent=2) + "\n")
    WEIGHTS.write_text(json.dumps(fit(corpora, fetched_encoder()), indent=2) + "\n")
