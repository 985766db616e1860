"""A corpus replayed in time order and in memory, with the evidence that Watch would have had."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator

from ml.accounts.coordination import Coordination
from ml.accounts.credibility import Share
from ml.accounts.engagements import Engagement
from ml.accounts.history import ShareHistory
from ml.accounts.link_records import LATEST, link_record
from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.inputs.readable import read_text
from ml.schema.inputs import DEFAULT_POSTS
from ml.sites.ratings import Ratings, site_score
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
        story = stories[n]
        shared = {post.account: ShareHistory().add_shares(latest[post.account], False) for post in windows[n]}
        return story, Evidence(
            *read_text(story.title, story.text),
            window=windows[n],
            source=sources[n],
            links={account: link_record(own.links, story.site, ()) for account, own in shared.items()},
            together=Coordination(shared).groups(shared),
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
