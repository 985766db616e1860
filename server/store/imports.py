"""An import's labels start and stop counting together."""

from collections.abc import Iterable, Mapping

from sqlalchemy import or_, select

from ml.errors import InputError
from server.database import db, insert_new, write_lock
from server.models.labels import LabelEntry, LabelImport
from server.store import standing


def add_labels(batch: LabelImport, labels: Mapping[int, str]) -> None:
    """Add the labels, by article id, that would change something; so importing twice adds nothing."""
    in_force = or_(LabelImport.id.is_(None), LabelImport.state == "active", LabelImport.id == batch.id)
    entries = (
        select(LabelEntry.article_id, LabelEntry.label)
        .outerjoin(LabelImport)
        .where(LabelEntry.article_id.in_(labels), LabelEntry.withdrawn_at.is_(None), in_force)
        .order_by(LabelEntry.id)
    )
    latest = dict(db.session.execute(entries).all())
    insert_new(
        LabelEntry,
        [
            {"article_id": article_id, "label": label, "import_id": batch.id, "set_by": batch.set_by}
            for article_id, label in labels.items()
            if latest.get(article_id) != label
        ],
    )


def _articles(batch: LabelImport) -> set[int]:
    return set(db.session.scalars(select(LabelEntry.article_id).filter_by(import_id=batch.id)))


def activate(batch: LabelImport, also: Iterable[int] = ()) -> None:
    """An import that brought no label leaves no record."""
    write_lock()
    batch.state = "active"
    if not (labelled := _articles(batch)):
        db.session.delete(batch)
    standing.refresh({*labelled, *also})


def history() -> list[LabelImport]:
    return list(db.session.scalars(select(LabelImport).order_by(LabelImport.id.desc())))


def _find(import_id: int, *states: str) -> LabelImport:
    write_lock()
    batch = db.session.get(LabelImport, import_id, populate_existing=True)
    if batch is None:
        raise InputError(f"There is no import {import_id}.")
    if batch.state not in states:
        raise InputError(f"Import {import_id} is {batch.state}, not {' or '.join(states)}.")
    return batch


def confirm(import_id: int) -> None:
    activate(_find(import_id, "held", "undone"))
    db.session.commit()


def undo(import_id: int) -> None:
    batch = _find(import_id, "active", "held")
    batch.state = "undone"
    standing.refresh(_articles(batch))
    db.session.commit()
