"""Running a corpus through Watch in time order, to see what it would have said of each story."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from ml.corpora.folder import Corpus, CorpusArticle, CorpusEngagement, read_rows
from ml.corpora.story import Story
from ml.schema.results import Result
from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.database.connection import Base, chunks, db
from server.database.tables.accounts import ErasedAccount
from server.database.tables.evidence import Edition, Feed, SiteOverride
from server.evidence.ratings.lookup import RATINGS
from server.home import open_home
from server.reading import Page
from server.settings import current_settings
from server.store.accounts import save_accounts
from server.watch import intake, links
from server.watch.events import LinkPost
from server.watch.judging import result_for
from server.watch.links import FIRST_POSTS, Link
from server.watch.visibility import note_vetted

_BATCH = 5_000


class _UnlabelledArticle(CorpusArticle):
    label: object = None  # type: ignore[assignment]


class _UnlabelledCorpus(Corpus):
    """Reads no labels. `posted` has every story with a post, even one whose posts all dispute it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.posted: set[str] = set()

    def articles(self) -> Iterator[CorpusArticle]:
        return (
            row.model_copy(update={"label": None})
            for row in read_rows(self.folder, "articles", _UnlabelledArticle)
        )

    def engagements(self) -> Iterator[CorpusEngagement]:
        for row in super().engagements():
            if row.kind == "post":
                self.posted.add(row.article_id)
            yield row


def replay(folder: Path) -> Generator[Result]:
    """Each story's result at its tenth post, or its last, in the order of those posts. Close it after use."""
    corpus = _UnlabelledCorpus(folder)
    stories = corpus.stories()
    if not corpus.posted:
        raise InputError(f"{folder} has no posts to replay. `factlight check` judges its articles alone.")
    return _results(corpus, stories)


def _results(corpus: _UnlabelledCorpus, stories: Sequence[Story]) -> Generator[Result]:
    shares = _in_time_order(stories)
    total = Counter(share.story_key for share in shares if not share.is_repost)
    with _scratch_database():
        for accounts in chunks(corpus.accounts()):
            save_accounts(accounts, seen_at=0)
        note_vetted({share.account for share in shares if share.account.startswith("bluesky:")}, until=1)
        for number, story in enumerate(stories):
            if story.id in corpus.posted and not total[str(number)]:
                yield _result(str(number), story)
        seen: Counter[str] = Counter()
        waiting = []
        for share in shares:
            key = share.story_key or ""
            waiting.append(share)
            seen[key] += not share.is_repost
            is_due = not share.is_repost and seen[key] == min(total[key], FIRST_POSTS)
            if is_due or len(waiting) >= _BATCH:
                intake.take(waiting)
                db.session.commit()
                waiting = []
            if is_due:
                yield _result(key, stories[int(key)])


def _in_time_order(stories: Sequence[Story]) -> list[LinkPost]:
    shares = []
    for number, story in enumerate(stories):
        key, links = str(number), [story.url] if story.url else []
        shares += [
            LinkPost(
                e.account,
                f"{key}:{place}",
                e.created_at,
                links,
                e.text,
                is_repost=e.kind == "repost",
                story_key=key,
            )
            for place, e in enumerate(story.engagements)
            if e.kind in ("post", "repost")
        ]
    # Ties break on content, so that the order of the files never matters.
    return sorted(
        shares, key=lambda s: (inf if s.at is None else s.at, s.account, s.is_repost, s.links, s.text)
    )


def _result(key: str, story: Story) -> Result:
    link = links.load([key]).get(key) or Link(key, story.url, first_at=0, last_at=0)
    return result_for(link, Page(story.url, story.title, story.text), story.id)[0]


@contextmanager
def _scratch_database() -> Iterator[None]:
    """An empty home but for this one's site ratings and erasures."""
    lists = list(PUBLISHERS)
    copied = [
        (Feed, Feed.name.in_(lists)),
        (Edition, Edition.name.in_([*lists, RATINGS])),
        (SiteOverride, SiteOverride.site.is_not(None)),
        (ErasedAccount, ErasedAccount.digest.is_not(None)),
    ]
    rows = {
        table: [row._asdict() for row in db.session.execute(select(table).where(which))]
        for model, which in copied
        for table in [Base.metadata.tables[model.__tablename__]]
    }
    db.session.close()
    with TemporaryDirectory(prefix="factlight-replay-") as folder:
        settings = current_settings().model_copy(update={"home": Path(folder), "database_url": None})
        with open_home(settings).app_context():
            try:
                for table, content in rows.items():
                    if content:
                        db.session.execute(insert(table), content)
                db.session.commit()
                yield
            finally:
                db.session.close()
                db.engine.dispose()
