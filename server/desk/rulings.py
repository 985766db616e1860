"""Making, correcting and withdrawing the team's rulings. Each of the three commits."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import delete, exists, select, update

from ml.claims.words import plain
from ml.inputs.messages import without_links
from ml.inputs.urls import full_url
from ml.schema.desk import (
    RATING_LABELS,
    RATING_NAMES,
    DeskRuling,
    NewRuling,
    Publishing,
    RulingText,
    RulingVersion,
)
from ml.support.errors import InputError
from server.database.connection import db, write_lock
from server.database.tables.articles import Article
from server.database.tables.desk import Asker, RulingLabel, StoredCase, StoredRuling, StoredRulingVersion
from server.database.tables.labels import LabelEntry
from server.desk import cases, fact_checks, publishing, ranking
from server.jobs import queue
from server.store import labels
from server.store.expected import Outdated
from server.store.label_words import Words

Story = tuple[str | None, Words]


def find(ruling_id: int) -> StoredRuling:
    ruling = db.session.get(StoredRuling, ruling_id, populate_existing=True)
    if ruling is None:
        raise InputError(f"There is no ruling {ruling_id}.")
    return ruling


def newest(text: str = "", offset: int = 0, limit: int | None = None) -> Sequence[StoredRuling]:
    """Withdrawn ones too. `text` is part of a claim, in any version."""
    query = select(StoredRuling).order_by(StoredRuling.id.desc()).offset(offset).limit(limit)
    if text := text.strip():
        has_text = StoredRulingVersion.claim.icontains(text, autoescape=True)
        query = query.where(exists().where(StoredRulingVersion.ruling_id == StoredRuling.id, has_text))
    return db.session.scalars(query).all()


def standing() -> list[StoredRuling]:
    return [ruling for ruling in newest() if not ruling.current.withdrawn]


def shown(ruling: StoredRuling) -> DeskRuling:
    current, *earlier = (RulingVersion.model_validate(v, from_attributes=True) for v in ruling.versions[::-1])
    return DeskRuling(**dict(current), id=ruling.id, path=publishing.path_of(ruling), earlier=earlier)


def add(new: NewRuling, by: str) -> StoredRuling:
    text = _tidied(new)
    write_lock()
    case = cases.lock(new.case) if new.case else None
    if case and case.status == "ruled":
        raise Outdated("This case has just been ruled on, so nothing was changed. Read that ruling first.")
    if new.label_arrivals and not case:
        raise InputError("Only a case's arrivals can be labelled. Name the case.")
    _refuse_second_ruling(text.claim, None)
    ruling = StoredRuling(uuid=str(uuid4()), versions=[])
    db.session.add(ruling)
    _add_version(ruling, text, by)
    if case:
        answer(case, ruling, new.label_arrivals, by)
    return _commit(ruling)


def answer(case: StoredCase, ruling: StoredRuling, label_arrivals: Collection[int], by: str | None) -> None:
    """Settles a case with a ruling, which everyone who asked then gets. The caller commits."""
    version = ruling.current
    if version.withdrawn:
        raise Outdated(f"Ruling {ruling.id} has been withdrawn, so nothing was changed.")
    if case.status == "ruled" and case.ruling_id != ruling.id:
        raise Outdated("This case has just been ruled on, so nothing was changed. Read that ruling first.")
    ticked = cases.own_arrivals(case, label_arrivals)
    if ticked and version.rating not in RATING_LABELS:
        raise InputError("Only a rating of false, true or satire labels a story.")
    _label(
        ruling, [(arrival.url, Words(arrival.title, arrival.text)) for arrival in ticked], by or version.by
    )
    case.ruling_id = ruling.id
    cases.set_status(case, "ruled", by)
    cases.answer_askers(case)
    cases.record(case, f"Answered it with ruling {ruling.id}: {RATING_NAMES[version.rating].lower()}", by)
    ranking.refresh(case)


def correct(ruling_id: int, corrected: RulingText, seen_version: int, by: str) -> StoredRuling:
    text = _tidied(corrected)
    write_lock()
    ruling = find(ruling_id)
    before = ruling.current
    if before.withdrawn or before.version != seen_version:
        done = "withdrawn" if before.withdrawn else "corrected"
        raise Outdated(f"{before.by} has {done} this ruling meanwhile, so nothing was changed.")
    if text == RulingText.model_validate(before, from_attributes=True):
        return ruling
    _refuse_second_ruling(text.claim, ruling.id)
    _add_version(ruling, text, by)
    if text.rating != before.rating:
        _relabel(ruling, before.rating in RATING_LABELS, by)
    for case in _cases_of(ruling):
        cases.record(case, f"Corrected ruling {ruling.id}: {RATING_NAMES[text.rating].lower()}", by)
        ranking.refresh(case)
    return _commit(ruling)


def withdraw(ruling_id: int, by: str) -> StoredRuling:
    """Its labels go with it, and its cases open again."""
    write_lock()
    ruling = find(ruling_id)
    if ruling.current.withdrawn:
        return ruling
    _add_version(ruling, RulingText.model_validate(ruling.current, from_attributes=True), by, withdrawn=True)
    _withdraw_labels(ruling, only_standing=True)
    db.session.execute(update(Asker).filter_by(ruling_id=ruling.id).values(ruling_id=None))
    for case in _cases_of(ruling):
        case.ruling_id = None
        if case.status == "ruled":
            cases.set_status(case, "open", by)
        cases.record(case, f"Withdrew ruling {ruling.id}", by)
        ranking.refresh(case)
    return _commit(ruling)


def set_publishing(wanted: Publishing) -> None:
    """Each ruling's fact-check carries the publisher's name and its public link, so all are stored again."""
    write_lock()
    publishing.save(wanted)
    for ruling_id in [ruling.id for ruling in standing()]:
        write_lock()
        fact_checks.store(find(ruling_id))
    db.session.commit()


def _tidied(given: RulingText) -> RulingText:
    claim, why = (
        publishing.printable(given.claim),
        "\n".join(map(publishing.printable, given.why.strip().splitlines())),
    )
    if not plain(without_links(claim)):
        raise InputError("A ruling needs the claim that it is about, in words. A link alone matches nothing.")
    if not why.strip():
        raise InputError("A ruling needs its reason, which is what readers are told.")
    return RulingText(
        claim=claim,
        rating=given.rating,
        why=why,
        evidence=list(dict.fromkeys(_link(url) for url in given.evidence if url.strip())),
        article_url=_link(given.article_url) if given.article_url and given.article_url.strip() else None,
    )


def _link(text: str) -> str:
    try:
        return full_url(text)
    except InputError:
        raise InputError(f"“{ranking.opening(text, 60)}” is not a web link.") from None


def _refuse_second_ruling(claim: str, own_id: int | None) -> None:
    """Two rulings on one claim could disagree, and a reader would get either."""
    words = plain(claim)
    versions = db.session.execute(select(StoredRulingVersion.ruling_id, StoredRulingVersion.claim))
    for other_id in [id_ for id_, other_claim in versions if plain(other_claim) == words]:
        other = find(other_id).current
        if other_id != own_id and plain(other.claim) == words and not other.withdrawn:
            raise Outdated(
                f"Ruling {other_id} is already about this claim. Correct it, or withdraw it first."
            )


def _add_version(ruling: StoredRuling, text: RulingText, by: str, withdrawn: bool = False) -> None:
    number = len(ruling.versions) + 1
    ruling.versions.append(StoredRulingVersion(version=number, by=by, withdrawn=withdrawn, **dict(text)))
    db.session.flush()


def _commit(ruling: StoredRuling) -> StoredRuling:
    """The job is stored with the ruling, so that what follows it is done even after a crash."""
    ruling_id = ruling.id
    if not ruling.current.withdrawn:
        queue.create(**applying_job(ruling))
    fact_checks.store(ruling)
    return find(ruling_id)


def applying_job(ruling: StoredRuling) -> dict[str, Any]:
    single = f"apply_ruling {ruling.id} {ruling.current.version}"
    return {"kind": "apply_ruling", "args": {"ruling_id": ruling.id}, "single": single}


def _cases_of(ruling: StoredRuling) -> Sequence[StoredCase]:
    query = select(StoredCase).filter_by(ruling_id=ruling.id).execution_options(populate_existing=True)
    return db.session.scalars(query).all()


def _label(ruling: StoredRuling, stories: Sequence[Story], by: str) -> None:
    if label := RATING_LABELS.get(ruling.current.rating):
        for url, words in dict.fromkeys(stories):
            entry_id = labels.set_label(url, words, label, by)
            db.session.add(RulingLabel(ruling_id=ruling.id, label_id=entry_id))


def _relabel(ruling: StoredRuling, had_labels: bool, by: str) -> None:
    """A rating that labels nothing still remembers the ticked stories, in case it is corrected again."""
    ticked = _withdraw_labels(ruling, only_standing=had_labels)
    if ruling.current.rating in RATING_LABELS:
        _label(ruling, list(ticked.values()), by)
    else:
        db.session.add_all(RulingLabel(ruling_id=ruling.id, label_id=entry_id) for entry_id in ticked)


def _withdraw_labels(ruling: StoredRuling, only_standing: bool) -> dict[int, Story]:
    """The stories that it had labelled, by their label's id. One withdrawn by hand no longer stands."""
    query = select(LabelEntry, Article.url).join_from(RulingLabel, LabelEntry).join(Article)
    stories = {}
    for entry, url in db.session.execute(query.where(RulingLabel.ruling_id == ruling.id)).all():
        if entry.withdrawn_at is None or not only_standing:
            stories[entry.id] = url, Words(entry.title, entry.text)
            labels.withdraw(entry)
    db.session.execute(delete(RulingLabel).filter_by(ruling_id=ruling.id))
    return stories
