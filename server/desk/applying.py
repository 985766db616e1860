"""What follows a new or corrected ruling: matching it by meaning, and answering the cases that repeat it."""

from collections.abc import Callable

from sqlalchemy import select

from ml.claims.factchecks.published import UNIQUE_ID
from server.checking.articles import judge
from server.checking.subjects import Subject
from server.database.connection import db, write_lock
from server.database.tables.desk import StoredArrival, StoredCase, StoredRuling
from server.desk import cases, fact_checks, grouping, rulings
from server.evidence.check_index import index_all_checks
from server.evidence.claim_models import current_models
from server.reading import Page

_NEAREST, _MOST_ARRIVALS = 30, 50


def apply_ruling(ruling_id: int, progress: Callable[[float, str], None]) -> str:
    """Says what was done, or why only the claim's very words will match."""
    write_lock()
    fact_checks.store(rulings.find(ruling_id))  # again, in case its indexing was cut short
    remark = None if current_models() else index_all_checks(progress)
    claim = rulings.find(ruling_id).current.claim
    [near_ids] = grouping.nearest([claim], [claim], _NEAREST)
    unanswered = select(StoredCase.id).join(StoredArrival).where(StoredArrival.id.in_(near_ids))
    unanswered = unanswered.where(StoredCase.finished_at.is_(None), StoredCase.ruling_id.is_(None))
    case_ids = db.session.scalars(unanswered.distinct().order_by(StoredCase.id)).all()
    answered = [f"It answers case {id_}." for id_ in case_ids if _answer_if_repeated(id_, ruling_id)]
    return " ".join(filter(None, [*answered, remark]))


def overlapping_rulings(claim: str) -> list[str]:
    """Ask before the claim is stored, as its own ruling would then crowd the others out."""
    [result] = judge([Subject(0, Page(None, "", claim))], posts=0)
    uuids = [check.id.removeprefix(UNIQUE_ID) for check in result.fact_checks if check.match != "related"]
    others = select(StoredRuling).where(StoredRuling.uuid.in_(uuids))
    return [
        f"Ruling {other.id} ({other.current.rating}) may be about the same claim."
        for other in db.session.scalars(others.order_by(StoredRuling.id))
    ]


def _answer_if_repeated(case_id: int, ruling_id: int) -> bool:
    """Only if each of its arrivals would get this ruling when checked now."""
    version = rulings.find(ruling_id).current.version
    stories = grouping.stories(StoredArrival.case_id == case_id, limit=_MOST_ARRIVALS)
    results = grouping.check(stories)
    write_lock()
    case, ruling = cases.find(case_id), rulings.find(ruling_id)
    is_unchanged = case is not None and (case.id, case.arrival_count) == (case_id, len(stories))
    is_answered = False
    if case and is_unchanged and case.finished_at is None and ruling.current.version == version:
        is_answered = all(grouping.is_answered_by(result, ruling) for result in results)
        if is_answered:
            rulings.answer(case, ruling, [], None)
    db.session.commit()
    return is_answered
