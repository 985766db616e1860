"""Where the lists are published, and the record of each import."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from time import time

from pydantic_settings import BaseSettings
from sqlalchemy import delete, func, select

from ml.support.errors import InputError
from server.database.connection import db, upsert
from server.database.tables.evidence import Feed
from server.settings import SETTINGS_FILE, Settings, current_settings

CLAIM_REVIEW = "claimreview"
OWN_FEEDS = "fact_checkers"  # all their feeds as one, which a job of its own keeps fresh
NEWS = "news"  # likewise, the news outlets' feeds
CHECK_FILES = "fact_check_files"  # whatever the operator imports by path or address
FRESH_SECONDS = 7 * 86_400
RETRY_SECONDS = 6 * 3_600
LEAST_KEPT = 0.9  # of the edition in use
_UNFINISHED = "unfinished:"


class Addresses(BaseSettings):
    """Point these at a mirror to keep the lists fresh on a closed network."""

    model_config = Settings.model_config

    lin_url: str = (
        "https://raw.githubusercontent.com/hauselin/domain-quality-ratings/HEAD/data/domain_pc1.csv"
    )
    cred1_url: str = "https://raw.githubusercontent.com/aloth/cred-1/HEAD/data/cred1_current.csv"
    iffy_url: str = (
        "https://docs.google.com/spreadsheets/d/1ck1_FZC-97uDLIlvRJDTrGqBk0FuDe9yHkluROgpGS8"
        "/gviz/tq?tqx=out:csv&sheet=Iffy-news"
    )
    claimreview_url: str = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"


def address_of(name: str) -> str:
    address: str = getattr(Addresses(_env_file=current_settings().home / SETTINGS_FILE), f"{name}_url")
    return address


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def size_in_use(name: str) -> int:
    return db.session.scalar(select(Feed.size).where(Feed.name == name)) or 0


def refuse_if_shrunk(name: str, size: int, ends_mid_line: bool = False) -> None:
    """A file cut at the end of a row is still a valid file, so only its size gives it away."""
    before = size_in_use(name)
    if size < (before if ends_mid_line else LEAST_KEPT * before - 1):
        raise InputError(
            f"The new edition has {size:,} rows and the one in use has {before:,}, so it may be cut short. "
            "The old one stays in use. If the new one is whole, import it with --force."
        )


def record_import(name: str, size: int, date: str, kept_fresh: bool, error: str | None = None) -> None:
    _save(name, size=size, date=date, imported_at=time(), kept_fresh=kept_fresh, failed_at=None, error=error)


@contextmanager
def failure_recorded(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        db.session.rollback()
        _save(name, failed_at=time(), error=str(error))
        db.session.commit()
        raise


@contextmanager
def unfinished_until_done(name: str) -> Iterator[None]:
    """For an import that commits in steps. The mark outlives a cancel, an error and a crash."""
    _save(_UNFINISHED + name, failed_at=time())
    db.session.commit()
    yield
    db.session.execute(delete(Feed).where(Feed.name == _UNFINISHED + name))
    db.session.commit()


def is_unfinished(name: str) -> bool:
    """Its last import is still running, or stopped part of the way through."""
    return db.session.scalar(select(Feed.name).where(Feed.name == _UNFINISHED + name)) is not None


def stale_feeds() -> list[str]:
    """Only those that the operator fetched: a new install contacts nobody."""
    now = time()
    due = (Feed.imported_at < now - FRESH_SECONDS) & (func.coalesce(Feed.failed_at, 0) < now - RETRY_SECONDS)
    stale = select(Feed.name).where(Feed.kept_fresh, due, Feed.name.not_in([OWN_FEEDS, NEWS]))
    return list(db.session.scalars(stale.order_by(Feed.size)))


def stop_refreshing(names: Collection[str]) -> None:
    for name in names:
        _save(name, kept_fresh=False)
    db.session.commit()


def _save(name: str, **values: object) -> None:
    statement = upsert(Feed).values(name=name, **values)
    db.session.execute(statement.on_conflict_do_update(index_elements=["name"], set_=values))
