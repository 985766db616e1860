"""What an admin says that fact-checkers' ratings mean. It outranks the built-in words."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, cast

from pydantic import BaseModel, Field
from sqlalchemy import delete, func, select

from ml.claims.factchecks.published import Published
from ml.claims.factchecks.ratings import Meaning, is_number, meaning_of, rating_key
from ml.inputs.urls import site_of, valid_url
from ml.schema.inputs import Text
from ml.support.errors import InputError
from server.database.cache import Cached, publish
from server.database.connection import db, upsert
from server.database.tables.evidence import RatingMapping, StoredCheck

MAPPINGS = "rating_mappings"
MAX_CHARS = 2_000
_PUBLISHER_CHARS = 200


class Rating(BaseModel):
    rating: Annotated[
        Text, Field(min_length=1, max_length=MAX_CHARS, description="As the publisher writes it")
    ]
    publisher: Annotated[
        Text, Field(max_length=MAX_CHARS, description="Its site, or its name if it has none; empty for all")
    ] = ""


class MappedRating(Rating):
    meaning: Meaning


class UnknownRating(Rating):
    checks: int


class Mappings:
    def __init__(self, meanings: Mapping[tuple[str, str], Meaning]) -> None:
        self._meanings = meanings

    def applied_to(self, check: Published) -> Published:
        if not (self._meanings and check.rating):
            return check
        rating = rating_key(check.rating)
        publishers = (publisher_key(check.url, check.publisher), publisher_key(None, check.publisher), "")
        found = (self._meanings.get((publisher, rating)) for publisher in publishers)
        return check._replace(mapped=next(filter(None, found), None))

    def is_understood(self, check: Published) -> bool:
        return bool(meaning_of(check.rating) or self.applied_to(check).mapped)


def publisher_key(url: str | None, name: str | None) -> str:
    """The site where there is one, since a publisher spells its name in many ways."""
    address = valid_url(url)
    return (address and site_of(address)) or " ".join((name or "").casefold().split())[:_PUBLISHER_CHARS]


def all_mappings() -> list[MappedRating]:
    rows = db.session.scalars(select(RatingMapping).order_by(RatingMapping.publisher, RatingMapping.rating))
    return [
        MappedRating(rating=r.rating, publisher=r.publisher, meaning=cast(Meaning, r.meaning)) for r in rows
    ]


_kept = Cached(MAPPINGS, lambda: Mappings({(m.publisher, m.rating): m.meaning for m in all_mappings()}))


def current_mappings() -> Mappings:
    return _kept.current() or Mappings({})


def unknown_ratings() -> list[UnknownRating]:
    """Those of the stored checks, commonest first."""
    columns = (StoredCheck.rating, StoredCheck.home, StoredCheck.publisher)
    query = select(*columns, func.min(StoredCheck.url), func.count()).where(StoredCheck.rating.is_not(None))
    mappings, counts = current_mappings(), Counter[tuple[str, str]]()
    for rating, _, name, url, count in db.session.execute(query.group_by(*columns)):
        if rating and not mappings.is_understood(Published("", rating=rating, publisher=name, url=url)):
            counts[rating, publisher_key(url, name)] += count
    return [UnknownRating(rating=r, publisher=p, checks=count) for (r, p), count in counts.most_common()]


def set_mapping(new: MappedRating) -> None:
    """The caller refreshes the tallies."""
    key = _key(new)
    if is_number(new.rating) and not key["publisher"]:
        raise InputError("Publishers' scales run both ways, so name the publisher whose number this is.")
    statement = upsert(RatingMapping).values(**key, meaning=new.meaning)
    db.session.execute(statement.on_conflict_do_update(index_elements=[*key], set_={"meaning": new.meaning}))
    publish(MAPPINGS)
    db.session.commit()


def remove_mapping(old: Rating) -> bool:
    """The caller refreshes the tallies."""
    found = db.session.scalar(delete(RatingMapping).filter_by(**_key(old)).returning(RatingMapping.rating))
    publish(MAPPINGS)
    db.session.commit()
    return found is not None


def _key(given: Rating) -> dict[str, str]:
    if not (rating := rating_key(given.rating)):
        raise InputError("The rating is empty.")
    return {"publisher": publisher_key(given.publisher, given.publisher), "rating": rating}
