"""A searchable collection of short texts, stored in the database so that every process has the same."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from threading import Lock
from uuid import uuid4

from sqlalchemy import delete, select

from ml.claims.text_index import Entry, Segment, TextIndex
from ml.support.idle import HeldWhileUsed
from server.database.connection import db, write_lock
from server.database.tables.evidence import Edition
from server.evidence.claim_models import current_models

SEGMENT_SIZE = 8_000
_STEP, _SAVED_EVERY = 250, 2_000  # entries. An interrupted update keeps what it has saved


@dataclass
class _Loaded:
    segments: dict[str, Segment] = field(default_factory=dict)  # by name; a changed segment gets a new one
    index: TextIndex | None = None
    lock: Lock = field(default_factory=Lock)


class StoredIndex:
    """Make one for each collection, at module level. Its changes commit the session."""

    def __init__(self, name: str) -> None:
        self._prefix = f"index/{name}/"
        self._names = select(Edition.name).where(Edition.name.startswith(self._prefix)).order_by(Edition.name)
        self._loaded = HeldWhileUsed(_Loaded)

    def current(self) -> TextIndex | None:
        """One small query, unless the collection has changed. None while it is empty."""
        loaded = self._loaded.get()
        with loaded.lock:
            segments = self._refresh(loaded)
            if loaded.index is None and segments:
                loaded.index = TextIndex(list(segments.values()))
            return loaded.index

    def counts(self) -> tuple[int, int]:
        """How many entries are indexed, and how many of those by their meaning too."""
        stamps = db.session.scalars(self._names.with_only_columns(Edition.stamp))
        counts = [[int(count) for count in stamp.split()] for stamp in stamps]
        return sum(indexed for indexed, _ in counts), sum(embedded for _, embedded in counts)

    def update(
        self,
        entries: Iterable[Entry],
        progress: Callable[[float], None] = lambda done: None,
        remove_others: bool = False,
        embed: bool = True,
    ) -> None:
        """Indexes those that are new or changed: by meaning too, if `embed` and the models are here."""
        models = current_models() if embed else None
        stored = {
            key: digest
            for segment in self._segments().values()
            for key, digest in zip(segment.ids.tolist(), segment.digests.tolist(), strict=True)
        }
        due = []
        for entry in entries:
            digest = entry.digest(with_vector=True)
            if stored.pop(entry.id, None) not in (digest, digest if models else digest - 1):
                due.append(entry)
        db.session.commit()
        if remove_others and stored:
            self.remove(stored)
        unsaved = Segment.of([], None)
        for start in range(0, len(due), _STEP):
            progress(start / len(due))
            unsaved += Segment.of(due[start : start + _STEP], models)
            if len(unsaved) >= _SAVED_EVERY or start + _STEP >= len(due):
                self._save(unsaved.ids.tolist(), unsaved)
                unsaved = Segment.of([], None)

    def remove(self, ids: Collection[int]) -> None:
        self._save(ids, None)

    def _save(self, removed: Collection[int], added: Segment | None) -> None:
        write_lock()
        before = self._segments()
        after = {name: segment.without(removed) for name, segment in before.items()}
        if added:
            roomy = (name for name, segment in after.items() if len(segment) + len(added) <= SEGMENT_SIZE)
            name = next(roomy, "")
            after[name] = after[name] + added if name else added
        for name, segment in after.items():
            if segment is not before.get(name):
                db.session.execute(delete(Edition).where(Edition.name == name))
                if segment:
                    counts = f"{len(segment)} {segment.with_vectors}"
                    db.session.add(
                        Edition(name=self._prefix + uuid4().hex, stamp=counts, content=segment.to_bytes())
                    )
        db.session.commit()

    def _segments(self) -> dict[str, Segment]:
        loaded = self._loaded.get()
        with loaded.lock:
            return self._refresh(loaded)

    def _refresh(self, loaded: _Loaded) -> dict[str, Segment]:
        connection = db.session.connection()
        # Asks again after reading, as another process may have replaced a segment meanwhile.
        while (names := connection.scalars(self._names).all()) != list(loaded.segments):
            segments = {}
            for name in names:
                if name in loaded.segments:
                    segments[name] = loaded.segments[name]
                elif content := connection.scalar(select(Edition.content).where(Edition.name == name)):
                    segments[name] = Segment.from_bytes(content)
            loaded.segments, loaded.index = segments, None
        return loaded.segments
