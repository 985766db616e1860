"""Moving each new arrival into the case of the same story.

A search index gives the few stored arrivals that are most like it, and the grouping of batches judges those.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, or_, select

from ml.claims.groups.sketches import READ_CHARS, Sketch, sketch
from ml.claims.models.runtime import VERSION
from ml.claims.text_index import Entry
from ml.schema.results import Result
from ml.schema.values import Origin
from ml.verdict.rules.base import VERDICT_OF_RULING
from server.checking.articles import judge
from server.checking.groups import grouping_of
from server.checking.subjects import Subject
from server.database.connection import IN_LIMIT, db, write_lock
from server.database.tables.desk import DeletedArrival, StoredArrival, StoredCase, StoredRuling
from server.desk import arrivals, cases, ranking
from server.desk.claim_review import identifier
from server.evidence.claim_models import current_models
from server.evidence.stored_index import StoredIndex
from server.reading import Page
from server.store.label_words import Words

INDEX = StoredIndex("arrivals")
CANDIDATES = 8
_AT_ONCE = 50
_OPENING_CHARS = 400  # of an article, which finds its copies under other headlines
_WITH_WORDS, _WITH_MODELS = "words", f"models {VERSION}"


class Story(NamedTuple):
    """An arrival's content, which outlives the session."""

    id: int
    case_id: int
    url: str | None
    title: str | None
    text: str | None
    origin: Origin | None

    def sketch(self) -> Sketch:
        return sketch(self.url, self.title, self.text)

    def entry(self) -> Entry:
        opening = (self.text or "")[:_OPENING_CHARS] if self.title else ""
        return Entry(self.id, self.sketch().claim, opening)


def stories(*which: ColumnElement[bool], limit: int | None = None) -> list[Story]:
    arrival = StoredArrival
    text = func.substr(arrival.text, 1, READ_CHARS)
    query = select(arrival.id, arrival.case_id, arrival.url, arrival.title, text, arrival.origin)
    return [Story(*row) for row in db.session.execute(query.where(*which).order_by(arrival.id).limit(limit))]


def check(some: Sequence[Story]) -> list[Result]:
    """From the words that arrived: no link is fetched."""
    pages = [Page(story.url, story.title or "", story.text or "") for story in some]
    return judge([Subject(s.id, page, origin=s.origin) for s, page in zip(some, pages, strict=True)], posts=0)


def is_answered_by(result: Result, ruling: StoredRuling) -> bool:
    """Repeating the claim is not enough: a scam repeats a true one, and is not cleared by it."""
    for found in result.fact_checks:
        if found.id == identifier(ruling) and found.match == "repeats_claim":
            verdict = VERDICT_OF_RULING.get(found.ruling) if found.ruling else None
            return verdict is None or (result.verdict, result.ground) == (verdict, "ruling")
    return False


def nearest(texts: Sequence[str], claims: Sequence[str], count: int) -> list[list[int]]:
    """For each text, the ids of the arrivals that are most like it in words, or like its claim in meaning."""
    index, models = INDEX.current(), current_models()
    if index is None:
        return [[] for _ in texts]
    found = index.search(texts, models.encode(claims) if models else None, count)
    return [[hit.id for hit in hits] for hits in found]


def _waiting() -> ColumnElement[bool]:
    """What was grouped by its words alone is grouped again once the models are here."""
    done = StoredArrival.grouped_with
    return or_(done < _WITH_MODELS, done > _WITH_MODELS) if current_models() else done == ""


def any_waiting() -> bool:
    return bool(
        db.session.scalar(select(or_(exists().where(_waiting()), select(DeletedArrival.id).exists())))
    )


def group_some() -> int:
    """How many arrivals were grouped; call it until that is none. Only one caller may run at a time."""
    _unindex_deleted()
    grouped_with = _WITH_MODELS if current_models() else _WITH_WORDS
    if not (new := stories(_waiting(), limit=_AT_ONCE)):
        return 0
    _add_missing_keys(new)
    entries = [story.entry() for story in new]
    INDEX.update(entry for entry in entries if entry.text)
    # The others of this round are in the index too, and may come first.
    texts, claims = [f"{e.text}\n{e.keywords}" for e in entries], [e.text for e in entries]
    for story, result, near_ids in zip(
        new, check(new), nearest(texts, claims, CANDIDATES + len(new)), strict=True
    ):
        same_id = _same_story(story, near_ids)
        write_lock()
        if arrival := db.session.get(StoredArrival, story.id, populate_existing=True):
            arrival.language, arrival.stake = result.language, result.stake
            arrival.grouped_with = grouped_with
            _place(arrival, result, same_id)
        db.session.commit()
    return len(new)


def _add_missing_keys(some: Sequence[Story]) -> None:
    """The reports that an upgrade moved to the desk have none."""
    keyless = StoredArrival.id.in_([story.id for story in some]) & StoredArrival.key.is_(None)
    for arrival in db.session.scalars(select(StoredArrival).where(keyless)).all():
        arrival.key = arrivals.key_of(arrival.url, Words(arrival.title, arrival.text))
    db.session.commit()


def _same_story(story: Story, near_ids: Sequence[int]) -> int | None:
    """The most similar earlier arrival in another case that tells the same story."""
    arrival = db.session.get(StoredArrival, story.id)
    if arrival is None or not _may_move(db.session.get_one(StoredCase, arrival.case_id), arrival):
        return None
    earlier = (StoredArrival.id < story.id, StoredArrival.case_id != arrival.case_id)
    if same_key := stories(StoredArrival.key == arrival.key, *earlier, limit=1):
        return same_key[0].id
    near = sorted(
        stories(StoredArrival.id.in_(near_ids), *earlier), key=lambda other: near_ids.index(other.id)
    )
    if not (others := near[:CANDIDATES]):
        return None
    own, *theirs = grouping_of([story.sketch(), *(other.sketch() for other in others)]).groups
    return next((other.id for other, group in zip(others, theirs, strict=True) if own and group == own), None)


def _place(arrival: StoredArrival, result: Result, same_id: int | None) -> None:
    case = cases.lock(arrival.case_id)
    same = db.session.get(StoredArrival, same_id, populate_existing=True) if same_id else None
    if same is None or same.case_id == case.id or not _may_move(case, arrival):
        ranking.refresh(case)
        return
    target = cases.lock(same.case_id)
    has_report = db.session.scalar(
        select(StoredArrival.id).filter_by(case_id=case.id, kind="report").limit(1)
    )
    cases.move_into(case, target)
    ruling = db.session.get(StoredRuling, target.ruling_id) if target.status == "ruled" else None
    # A group also holds a claim's variants, which an analyst has to see before they are answered.
    if ruling and is_answered_by(result, ruling) and not has_report:
        cases.answer_askers(target)
    else:
        cases.reopen(target, "it arrived in other words")


def _may_move(case: StoredCase, arrival: StoredArrival) -> bool:
    """An analyst's splitting stands, and one arrival never takes different ones along."""
    different = exists().where(StoredArrival.case_id == case.id, StoredArrival.key != arrival.key)
    return case.status == "open" and cases.is_untouched(case) and not db.session.scalar(select(different))


def _unindex_deleted() -> None:
    if ids := db.session.scalars(select(DeletedArrival.id).limit(IN_LIMIT)).all():
        INDEX.remove(ids)
        db.session.execute(delete(DeletedArrival).where(DeletedArrival.id.in_(ids)))
        db.session.commit()
