"""The table of a batch: its stories, which open onto their rows, and the rows that are alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from desktop.batch.query import OWN, Listing, Query
from desktop.batch.rows import Row
from desktop.batch.store import Batch
from desktop.batch.summary import Summary
from desktop.colours import tone
from desktop.views.cells import Column
from desktop.views.table import Table
from desktop.wording import LABEL_NAMES, ORIGIN_NAMES, amount, at_stake, day, one_line
from ml.schema.display import BADGE_NAMES, counted

_LARGEST_FIRST = ("shortlisted", "size", "reach")
_OPENS = {Qt.Key.Key_Right: True, Qt.Key.Key_Left: False}


def _reach_in_words(row: Row) -> str:
    poor = f"{row.not_credible:,} by accounts with a {BADGE_NAMES['not_credible'].lower()}"
    posts = f"{counted(row.sharers, 'first post')}, {poor}" if row.sharers else ""
    return f"{amount(row.reach)}\n{posts}".strip()


def _label(row: Row) -> str:
    label = row.ruled or row.label
    return LABEL_NAMES[label] if label else ""


def _own_cell(texts: Sequence[str], row: Row) -> str:
    return texts[row.lead] if row.lead < len(texts) else ""


STAR: Column[Row] = Column(
    "★",
    lambda row: "★" if row.shortlisted else "",
    2,
    "shortlisted",
    ink="accent",
    below=lambda row: "✎" if row.note else "",
    spelled_out=lambda row: f"{'On the shortlist' if row.shortlisted else ''}\n{row.note}".strip(),
)
VERDICT: Column[Row] = Column(
    "Verdict",
    lambda row: row.finding,
    31,
    "status",
    below=lambda row: (row.status != "likely_false" and at_stake(row.stake)) or row.strength,
    spelled_out=lambda row: f"{row.headline}\n{row.strength}\n{at_stake(row.stake)}".strip(),
    pill=lambda row: row.tone,
    solid=lambda row: row.ground == "ruling",
)
SITE: Column[Row] = Column(
    "From, first seen",
    lambda r: r.site or ORIGIN_NAMES.get(r.origin, ""),
    14,
    "site",
    below=lambda r: day(r.first_seen),
)
REACH: Column[Row] = Column(
    "Reach",
    lambda row: amount(row.sharers or None if row.reach is None else row.reach),
    9,
    "reach",
    below=lambda row: f"⚑ {row.not_credible:,} of {row.sharers:,}" if row.not_credible else "",
    spelled_out=_reach_in_words,
)
FACT_CHECK: Column[Row] = Column(
    "Fact-check",
    lambda row: row.fact_check,
    10,
    "fact_check",
    below=lambda row: row.fact_note,
    pill=lambda row: row.fact_ruling and tone(row.fact_ruling),
    solid=lambda _: True,
)
LABEL: Column[Row] = Column(
    "Label",
    _label,
    7,
    "label",
    below=lambda row: "Elsewhere" if row.ruled not in (None, row.label) else "",
    pill=lambda row: tone(row.ruled or row.label),
    solid=lambda _: True,
)
CHANGE: Column[Row] = Column("Changed", lambda row: row.change, 16, "change", ink="accent")


class Queue(Table):
    sorted = Signal(str, bool)  # a column's key, and whether it descends
    starred = Signal()

    def __init__(self) -> None:
        super().__init__("Results", [], lines=2)
        self.listing = Listing()
        self.touched = False  # until then, the selection is the app's choice
        self._opened: set[int] = set()
        self._query = Query()
        self._size: Column[Row] = Column("Rows", self._rows, 5, "size", ink="accent", below=self._matching)
        self._title: Column[Row] = Column(
            "Story and main reason",
            lambda row: row.title,
            22,
            "title",
            grows=1,
            below=lambda row: row.reason,
            indented=lambda row: not row.is_story and row.story in self._opened and self._query.folded,
        )
        self._number: Column[Row] = Column(
            "#", lambda row: "" if row.is_story else str(row.number + 1), 3, "number", ink="muted"
        )
        header = self.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.sectionClicked.connect(self._sort_by)
        self.clicked.connect(self._clicked)

    def selected_rows(self) -> list[int]:
        return self.listing.rows_of(self.selected_numbers())

    def empty(self) -> None:
        self._opened.clear()
        self.touched = False
        self.listing = Listing()
        self.show_items([])

    def show_listing(self, batch: Batch, listing: Listing, summary: Summary, query: Query) -> None:
        current, self.listing, self._query = self.current_number(), listing, query
        self._opened &= listing.stories.lines.keys()
        if query.story is not None:
            self._opened.add(query.story)
        self.show_items(listing, listing.order(self._opened), same=True)
        if current is not None and current >= 0 and self.current_number() is None:
            self.go_to_number(listing[current].story)  # it has just been folded
        self._show_columns(batch, summary)

    def set_open(self, story: int, wanted: bool) -> None:
        (self._opened.add if wanted else self._opened.discard)(story)
        self.show_items(self.listing, self.listing.order(self._opened))
        self.go_to_number(story)

    def toggle(self, story: int) -> None:
        self.set_open(story, story not in self._opened)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched = True
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.touched = True
        number, opens = self.current_number(), _OPENS.get(Qt.Key(event.key()))
        story = None if number is None else self.listing[number].story
        if opens is not None and story is not None and story in self.listing.found:
            self.set_open(story, opens)
        else:
            super().keyPressEvent(event)

    def _show_columns(self, batch: Batch, summary: Summary) -> None:
        """A column that would be empty throughout gives its room to the titles."""
        own = [
            Column(one_line(name), partial(_own_cell, batch.cells.get(name, ())), 10, OWN + name)
            for name in batch.state.shown_columns
        ]
        offered = [
            *((column, True) for column in (STAR, VERDICT)),
            (self._size, self.listing.stories.lines),
            (self._title, True),
            (CHANGE, summary.changed),
            (SITE, True),
            (REACH, batch.state.reach_column or summary.shared),
            *((column, True) for column in (FACT_CHECK, LABEL)),
            *((column, True) for column in own),
            (replace(self._number, width=len(str(len(batch.rows)))), True),
        ]
        self.set_columns([column for column, wanted in offered if wanted])
        self._mark_sort()

    def _mark_sort(self) -> None:
        keys, header = [column.key for column in self.content.columns], self.horizontalHeader()
        order = Qt.SortOrder.DescendingOrder if self._query.descending else Qt.SortOrder.AscendingOrder
        with QSignalBlocker(header):
            header.setSortIndicator(keys.index(self._query.sort) if self._query.sort in keys else -1, order)

    def _sort_by(self, place: int) -> None:
        key = self.content.columns[place].key
        first = key in _LARGEST_FIRST or key.startswith(OWN)
        self.sorted.emit(key, not self._query.descending if key == self._query.sort else first)

    def _clicked(self, index: QModelIndex) -> None:
        column, number = self.content.columns[index.column()], self.content.order[index.row()]
        if column is self._size and number < 0:
            self.toggle(number)
        elif column is STAR:
            self.starred.emit()

    def _rows(self, row: Row) -> str:
        return f"{'▾' if row.number in self._opened else '▸'} {row.size:,}" if row.is_story else ""

    def _matching(self, row: Row) -> str:
        found = len(self.listing.found.get(row.number, ()))
        return counted(found, "hit") if 0 < found < row.size else ""
