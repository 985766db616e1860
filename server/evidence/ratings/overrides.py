"""The operator's own ratings, which outrank every list and outlast every import."""

from typing import Annotated

from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from ml.schema.inputs import Text
from ml.schema.values import Grade
from ml.sites.places import section_key
from ml.support.errors import InputError
from server.database.cache import publish
from server.database.connection import db, upsert
from server.database.tables.evidence import SiteOverride
from server.evidence.downloads.feeds import today
from server.evidence.ratings.lookup import RATINGS
from server.store.rulings import refresh_all

MAX_CHARS = 500


class Site(BaseModel):
    site: Annotated[Text, Field(max_length=MAX_CHARS, description="A domain, or a domain and a path")]


class OverrideInput(Site):
    grade: Grade
    note: Annotated[Text, Field(max_length=MAX_CHARS, description="Shown to readers")] = ""


class OverrideRow(OverrideInput):
    date: str


def set_override(site: str, grade: Grade, note: str = "") -> str:
    """Returns the key that it is stored under."""
    key = _key(site)
    if len(note) > MAX_CHARS:
        raise InputError(f"A note may have {MAX_CHARS} characters at most.")
    values = {"grade": grade, "note": note, "date": today()}
    statement = upsert(SiteOverride).values(site=key, **values)
    db.session.execute(statement.on_conflict_do_update(index_elements=["site"], set_=values))
    _changed()
    return key


def remove_override(site: str) -> bool:
    statement = delete(SiteOverride).where(SiteOverride.site == _key(site)).returning(SiteOverride.site)
    found = db.session.scalar(statement) is not None
    if found:
        _changed()
    return found


def all_overrides() -> list[OverrideRow]:
    rows = db.session.scalars(select(SiteOverride).order_by(SiteOverride.site))
    return [OverrideRow.model_validate(row, from_attributes=True) for row in rows]


def _key(site: str) -> str:
    key = section_key(site)
    if len(key) > MAX_CHARS:
        raise InputError(f"An address may have {MAX_CHARS} characters at most.")
    return key


def _changed() -> None:
    publish(RATINGS)
    db.session.commit()
    refresh_all()
