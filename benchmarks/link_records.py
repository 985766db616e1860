"""What sharers' links add with no labels: python -m benchmarks CORPORA link_records

It replays each corpus in memory, which gives the verdicts of `factlight watch replay` in much less time.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.ratings_quality import published_ratings
from ml.accounts.credibility import Share
from ml.accounts.engagements import Engagement
from ml.accounts.link_records import LATEST, link_record
from ml.accounts.voices import acting_together
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.inputs.readable import why_unreadable
from ml.schema.inputs import DEFAULT_POSTS
from ml.schema.results import Result
from ml.sites.ratings import Ratings, site_score
from ml.text.model import SHIPPED, TextModel
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence


def replayed(corpus: Corpus, ratings: Ratings) -> Iterator[tuple[Story, Evidence]]:
    """Each story with a text and a post, and its evidence at its tenth post or its last."""
    posted = {row.article_id for row in corpus.engagements() if row.kind == "post"}
    stories = corpus.stories()
    sources = [ratings.rate(story.url) if story.url else None for story in stories]
    posts = [
        (e, n) for n, story in enumerate(stories) for e in story.engagements if e.kind in ("post", "repost")
    ]
    posts.sort(key=lambda pair: (pair[0].created_at is None, pair[0].created_at, pair[0].account))
    total = Counter(n for post, n in posts if post.kind == "post")
    latest: dict[str, deque[Share]] = defaultdict(lambda: deque(maxlen=LATEST))
    windows: dict[int, list[Engagement]] = defaultdict(list)

    def evidence(n: int) -> tuple[Story, Evidence]:
        story, shares = stories[n], {post.account: latest[post.account] for post in windows[n]}
        return story, Evidence(
            story.title,
            story.text,
            why_unreadable(story.title, story.text),
            window=windows[n],
            source=sources[n],
            links={account: link_record(own, story.site, (), False) for account, own in shares.items()},
            together=acting_together(shares),
        )

    yield from (evidence(n) for n, s in enumerate(stories) if s.text and s.id in posted and not total[n])
    scores = list(map(site_score, sources))
    for post, n in posts:
        if (source := sources[n]) and scores[n] is not None:
            link = stories[n].url or ""
            latest[post.account].append(
                Share(link, "post", None, source.grade, False, source.site, scores[n], post.created_at)
            )
        if post.kind == "post" and len(windows[n]) < DEFAULT_POSTS:
            windows[n].append(post)
            if len(windows[n]) == min(total[n], DEFAULT_POSTS) and stories[n].text:
                yield evidence(n)


def figures(stories: Sequence[Story], results: Sequence[Result]) -> dict[str, float]:
    is_fake = [story.label == "fake" for story in stories]
    flagged = Counter(fake for fake, r in zip(is_fake, results, strict=True) if r.verdict == "likely_false")
    return {
        "AUC (%)": 100 * roc_auc_score(is_fake, [result.probability for result in results]),
        "false stories flagged (%)": 100 * flagged[True] / is_fake.count(True),
        "real stories flagged (%)": 100 * flagged[False] / is_fake.count(False),
    }


def run(data: Path) -> dict[str, float]:
    detector, ratings = Detector(TextModel(SHIPPED)), published_ratings(data)
    measured = {}
    for name in ("politifact", "gossipcop"):
        readable = [pair for pair in replayed(Corpus(data / name), ratings) if not pair[1].unreadable]
        stories, batch = zip(*readable, strict=True)
        scores = detector.read(batch, explain=False)
        views = {"text and ratings": [replace(e, window=()) for e in batch], "with sharers' links": batch}
        for view, evidence in views.items():
            for figure, value in figures(stories, detector.conclude(evidence, scores)).items():
                measured[f"{name}, {view}: {figure}"] = value
    return measured
