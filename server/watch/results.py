"""A story's page and result as they are stored, and its first posts as every other check finds them."""

import zlib
from collections.abc import Callable, Collection, Sequence
from time import time

import orjson
from pydantic import Field, TypeAdapter
from sqlalchemy import delete, exists, select

from ml.claims.words import terms
from ml.schema.inputs import EngagementInput
from ml.schema.results import Result
from ml.schema.watch import WatchedSharer
from server.database.connection import chunks, db
from server.database.tables.accounts import Account
from server.database.tables.articles import Engagement
from server.reading import Page
from server.store import rulings
from server.store.accounts import save_accounts
from server.store.articles import articles_for_links, save_engagements
from server.watch.posts import KeptPost

_PAGE = TypeAdapter(Page)
_OPENING_CHARS = 2_000  # a story says here what it is about


class StoredResult(Result):
    sharers: list[WatchedSharer] = Field([])  # type: ignore[assignment]

    @classmethod
    def unpack(cls, packed: bytes) -> "StoredResult":
        return cls.model_validate_json(zlib.decompress(packed))

    def pack(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode())

    def keep_sharers(self, stays: Callable[[WatchedSharer], bool]) -> None:
        self.sharers = [sharer for sharer in self.sharers if stays(sharer)]
        left = {sharer.account for sharer in self.sharers}
        for sharer in self.sharers:
            sharer.acts_with = [other for other in sharer.acts_with if other in left]


def pack_page(page: Page) -> bytes:
    return zlib.compress(orjson.dumps(page._asdict()))


def unpack_page(packed: bytes) -> Page:
    stored = orjson.loads(zlib.decompress(packed))
    return _PAGE.validate_python({name: stored[name] for name in Page._fields if name in stored})


def stems(text: str) -> list[str]:
    """In the form that `topic_words` can be searched for."""
    return [f" {term:x} " for term in dict.fromkeys(terms(text))]


def topic_words(page: Page) -> str:
    return "".join(stems(f"{page.title} {page.url} {page.text[:_OPENING_CHARS]}")).replace("  ", " ")


def share_first_posts(url: str, posts: Sequence[KeptPost]) -> None:
    """Put them where ordinary checks, the extension, labels and retraining look."""
    if not posts:
        return
    [article_id] = articles_for_links([url])
    rulings.refresh([article_id])
    save_accounts([post.author for post in posts if post.handle], time())
    save_engagements([(article_id, _engagement(post)) for post in posts])


def _engagement(post: KeptPost) -> EngagementInput:
    author = post.author
    return EngagementInput(
        platform=author.platform,
        account_id=author.id,
        id=post.post_id,
        text=post.text or None,
        created_at=post.moment,
    )


def drop_idle_accounts(keys: Collection[str]) -> None:
    """A profile with nothing left to its name goes too, unless it records an accepted dispute."""
    idle = ~exists(select(Engagement.account).where(Engagement.account == Account.key))
    for chunk in chunks(keys):
        db.session.connection().execute(
            delete(Account).where(Account.key.in_(chunk), idle, ~Account.withheld)
        )
