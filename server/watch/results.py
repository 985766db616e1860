"""A story's page and result as they are stored, and its first posts as every other check finds them."""

import zlib
from collections.abc import Callable, Collection, Sequence
from time import time

import orjson
from pydantic import Field, TypeAdapter
from sqlalchemy import delete, exists, select

from ml.schema import display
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


class StoredResult(Result):
    sharers: list[WatchedSharer] = Field([])  # type: ignore[assignment]

    @classmethod
    def unpack(cls, packed: bytes) -> "StoredResult":
        result = cls.model_validate_json(zlib.decompress(packed))
        if "tone" not in result.model_fields_set:  # stored by version 0.2
            result.tone = display.tone(result.verdict, result.ground)
        return result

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


def store_as_engagements(url: str, posts: Sequence[KeptPost]) -> None:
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


def drop_unused_accounts(keys: Collection[str]) -> None:
    """Delete profiles that have no engagement left, unless they record an accepted dispute."""
    idle = ~exists(select(Engagement.account).where(Engagement.account == Account.key))
    for chunk in chunks(keys):
        db.session.connection().execute(
            delete(Account).where(Account.key.in_(chunk), idle, ~Account.withheld)
        )
