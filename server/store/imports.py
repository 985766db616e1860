"""An import's labels are applied and undone together, and held if they contradict many stored ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import delete, func, select, update

from ml.support.errors import InputError
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.articles import Article
from server.database.tables.labels import ImportRow, ImportState, LabelEntry, LabelImport, RowOutcome
from server.store import label_words, rulings
from server.store.expected import require_state
from server.store.label_words import Words

MANY_CONFLICTS, FEW_CONFLICTS, CONFLICT_SHARE = 50, 3, 0.1

Report = Callable[[str, int], None]  # a stage, and how many more of its rows are done


@dataclass
class Comparison:
    """An import's labels beside those in force."""

    labels: int = 0
    relabelled: set[int] = field(default_factory=set)  # the articles whose label it sets or changes
    reworded: set[int] = field(default_factory=set)  # those of which it changes only the title or text
    repeated: int = 0  # of stories that had a label, whether or not it agrees
    contradicted: dict[int, str] = field(default_factory=dict)  # the earlier label, by article id

    @property
    def new(self) -> int:
        return len(self.relabelled)

    def is_suspect(self, corpus: bool) -> bool:
        """Sound corpora label some links both ways, so a corpus is judged against its whole size."""
        against = len(self.contradicted)
        if corpus:
            return against >= FEW_CONFLICTS and against > CONFLICT_SHARE * self.labels
        return against >= MANY_CONFLICTS or (
            against >= FEW_CONFLICTS and against > CONFLICT_SHARE * self.repeated
        )


def begin(name: str, set_by: str) -> tuple[LabelImport, set[int]]:
    """A new import, and the articles that only an interrupted one of this name had labelled.

    That one never counted, and its file may have been mended since, so its labels go.
    """
    write_lock()
    interrupted = select(LabelImport.id).filter_by(name=name, state="loading")
    dropped = delete(LabelEntry).where(LabelEntry.import_id.in_(interrupted)).returning(LabelEntry.article_id)
    unfinished = set(db.session.scalars(dropped))
    for chunk in chunks(list(unfinished)):
        unfinished -= set(
            db.session.scalars(select(LabelEntry.article_id).where(LabelEntry.article_id.in_(chunk)))
        )
    # The row stays, so that an import which is still running sees "replaced", and its id is not reused.
    db.session.execute(update(LabelImport).filter_by(name=name, state="loading").values(state="replaced"))
    batch = LabelImport(name=name, state="loading", set_by=set_by)
    db.session.add(batch)
    db.session.flush()
    return batch, unfinished


def _lock_unless_replaced(batch: LabelImport) -> None:
    write_lock()
    if db.session.scalar(select(LabelImport.state).filter_by(id=batch.id)) != "loading":
        raise InputError(f'A later import named "{batch.name}" replaced this one, whose labels do not count.')


def add_labels(
    batch: LabelImport, labels: Mapping[int, str], words: Mapping[int, Words] | None = None
) -> None:
    """Labels that are in force already are kept too, so that undoing another import leaves them."""
    _lock_unless_replaced(batch)
    origin = {"import_id": batch.id, "set_by": batch.set_by}
    entries = [
        {"article_id": id_, "label": label, **origin, **(words or {}).get(id_, Words())._asdict()}
        for id_, label in labels.items()
    ]
    insert_new(LabelEntry, entries)


def _labels(batch: LabelImport) -> dict[int, str]:
    entries = select(LabelEntry.article_id, LabelEntry.label).filter_by(import_id=batch.id)
    return dict(db.session.execute(entries.order_by(LabelEntry.id)).all())


def compare(batch: LabelImport) -> Comparison:
    labels = _labels(batch)
    comparison = Comparison(len(labels))
    for ids in chunks(labels):
        own = rulings.COUNTING.add_columns(Article.id).where(Article.id.in_(ids))
        in_force = {article_id: label for label, article_id in db.session.execute(own)}
        links = dict(db.session.execute(select(Article.id, Article.link).where(Article.id.in_(ids))).all())
        by_link = defaultdict(set)
        same_link = select(Article.link, Article.label).where(Article.link.in_(set(links.values()) - {None}))
        for link, label in db.session.execute(same_link.where(Article.label.is_not(None))):
            by_link[link].add(label)
        for article_id in ids:
            earlier = {in_force[article_id]} if article_id in in_force else by_link[links[article_id]]
            if in_force.get(article_id) != labels[article_id]:
                comparison.relabelled.add(article_id)
            comparison.repeated += bool(earlier)
            if earlier and labels[article_id] not in earlier:
                comparison.contradicted[article_id] = min(map(str, earlier))
    return comparison


def finish(
    batch: LabelImport,
    comparison: Comparison,
    hold: bool,
    also: Iterable[int] = (),
    keep_record: bool = False,
) -> int | None:
    """Commit the import, and refresh its articles and `also`. One that changes nothing keeps no label."""
    _lock_unless_replaced(batch)
    import_id, labelled = batch.id if comparison.new or comparison.reworded else None, _labels(batch)
    batch.state = "empty" if import_id is None else "held" if hold else "active"
    if import_id is None:
        db.session.execute(delete(LabelEntry).filter_by(import_id=batch.id))
        if not keep_record:
            db.session.delete(batch)
    label_words.apply_to_articles({*labelled, *also})
    db.session.commit()
    return import_id


def held_message(import_id: int | None) -> str:
    return (
        f"Import {import_id} is held, as it contradicts many existing labels; its labels do not count. "
        f"To apply it: factlight labels confirm {import_id}"
    )


def history() -> list[LabelImport]:
    return list(db.session.scalars(select(LabelImport).order_by(LabelImport.id.desc())))


def find(import_id: int) -> LabelImport:
    batch = db.session.get(LabelImport, import_id, populate_existing=True)
    if batch is None:
        raise InputError(f"There is no import {import_id}.")
    return batch


def rows_of(import_id: int, outcome: RowOutcome | None = None, limit: int | None = None) -> list[ImportRow]:
    query = select(ImportRow).filter_by(import_id=import_id).order_by(ImportRow.id).limit(limit)
    return list(db.session.scalars(query.filter_by(outcome=outcome) if outcome else query))


def outcome_counts(import_id: int) -> dict[RowOutcome, int]:
    counts = (
        select(ImportRow.outcome, func.count()).filter_by(import_id=import_id).group_by(ImportRow.outcome)
    )
    return dict(db.session.execute(counts).all())


def _change_state(import_id: int, before: tuple[str, str], after: ImportState, expected: str | None) -> None:
    write_lock()
    batch = find(import_id)
    require_state(f"Import {import_id}", batch.state, expected)
    if batch.state not in before:
        raise InputError(f"Import {import_id} is {batch.state}, not {' or '.join(before)}.")
    batch.state = after
    label_words.apply_to_articles(_labels(batch))
    db.session.commit()


def confirm(import_id: int, expected: str | None = None) -> None:
    _change_state(import_id, ("held", "undone"), "active", expected)


def undo(import_id: int, expected: str | None = None) -> None:
    _change_state(import_id, ("active", "held"), "undone", expected)
