"""The queue and one case, as clients see them. Nothing here writes."""

from sqlalchemy import ColumnElement, func, or_, select

from ml.schema.desk import Arrival, Case, CaseEvent, CaseList, CaseSummary, CaseView
from server.database.connection import db
from server.database.tables.desk import Asker, Feedback, StoredArrival, StoredCase, StoredEvent, StoredRuling
from server.desk import cases, rulings
from server.store import labels
from server.store.label_words import Words

MOST_ARRIVALS = 200


def _views(me: str) -> dict[CaseView, ColumnElement[bool]]:
    unfinished, finished = StoredCase.finished_at.is_(None), StoredCase.finished_at.is_not(None)
    return {
        "open": unfinished,
        "mine": unfinished & (StoredCase.assignee == me),
        "unassigned": unfinished & StoredCase.assignee.is_(None),
        "ruled": finished & (StoredCase.status == "ruled"),
        "closed": finished & (StoredCase.status == "closed"),
    }


def _matching(text: str) -> ColumnElement[bool]:
    """The words are in its title, in an arrival or in a note; or they are its number."""
    places = (StoredArrival.title, StoredArrival.text, StoredArrival.url)
    arrivals = select(StoredArrival.case_id).where(or_(*(p.icontains(text, autoescape=True) for p in places)))
    notes = select(StoredEvent.case_id).where(StoredEvent.is_note)
    notes = notes.where(StoredEvent.text.icontains(text, autoescape=True))
    found = [StoredCase.title.icontains(text, autoescape=True), StoredCase.id.in_(arrivals.union(notes))]
    number = text.removeprefix("#")
    if number.isdecimal() and len(number) < 10:
        found.append(StoredCase.id == int(number))
    return or_(*found)


def queue(view: CaseView | None, text: str, offset: int, limit: int, me: str) -> CaseList:
    """With no view, cases of every status."""
    views = _views(me)
    query = select(StoredCase).where(*([views[view]] if view else []))
    if text := text.strip():
        query = query.where(_matching(text))
    # Unfinished cases have no `finished_at`, so one order and one index serve every view.
    order = (StoredCase.finished_at.desc().nulls_first(), StoredCase.rank.desc(), StoredCase.id.desc())
    found = db.session.scalars(query.order_by(*order).offset(offset).limit(limit + 1)).all()
    counts = db.session.execute(select(*(func.count().filter(which) for which in views.values()))).one()
    return CaseList(
        cases=[CaseSummary.model_validate(case, from_attributes=True) for case in found[:limit]],
        more=len(found) > limit,
        counts=dict(zip(views, counts, strict=True)),
        analysts=cases.analysts(),
        me=me,
    )


def whole(case: StoredCase) -> Case:
    own = StoredArrival.case_id == case.id
    events = db.session.scalars(select(StoredEvent).filter_by(case_id=case.id).order_by(StoredEvent.id))
    unanswered = select(Asker.id, Asker.chat_id).join(StoredArrival).where(own, Asker.ruling_id.is_(None))
    people = {chat_id or -asker_id for asker_id, chat_id in db.session.execute(unanswered)}
    return Case(
        **dict(CaseSummary.model_validate(case, from_attributes=True)),
        history=[CaseEvent.model_validate(event, from_attributes=True) for event in events],
        arrivals=_arrivals(case),
        ruling=rulings.shown(db.session.get_one(StoredRuling, case.ruling_id)) if case.ruling_id else None,
        waiting=len(people),
    )


def _arrivals(case: StoredCase) -> list[Arrival]:
    """Of a very large case, the first and the newest, since a new one is why it is open."""
    own = select(StoredArrival.id).filter_by(case_id=case.id).order_by(StoredArrival.id)
    ids = db.session.scalars(own).all()
    query = select(StoredArrival, Feedback).outerjoin(Feedback).order_by(StoredArrival.id)
    half = MOST_ARRIVALS // 2
    shown = []
    for arrival, report in db.session.execute(query.where(StoredArrival.id.in_({*ids[:half], *ids[-half:]}))):
        label, _ = labels.present_label(arrival.url, Words(arrival.title, arrival.text))
        derived = {
            "label": None if label == labels.UNLABELLED else label,
            "comment": report.comment if report else arrival.comment,
            "suggested_label": report and report.label,
            "report": report.id if report and report.state == "waiting" else None,
        }
        stored = {name: getattr(arrival, name) for name in Arrival.model_fields.keys() - derived.keys()}
        shown.append(Arrival(**stored, **derived))
    return shown
