"""Sorting and filtering. SQLite does them, since it lets the UI thread run meanwhile."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from desktop.batch import own_columns
from desktop.batch.row_list import RowList
from desktop.batch.rows import Row
from desktop.batch.search import search
from desktop.batch.store import Batch
from desktop.batch.stories import Stories
from desktop.wording import STATUS_NAMES

OWN = "own:"  # starts the sort key of one of the user's columns
_RANKS = " ".join(f"WHEN '{status}' THEN {rank}" for rank, status in enumerate(STATUS_NAMES))
_CELL = "(SELECT value FROM cells WHERE name = :column AND cells.number = lead)"
_ORDERS = {
    "attention": "attention {0}",
    "number": "lead {0}",
    "shortlisted": "shortlisted {0}",
    "status": f"CASE status {_RANKS} END {{0}}, ground != 'ruling', probability DESC",
    "title": "title COLLATE NOCASE {0}",
    "size": "size {0}",
    "site": "nullif(site, '') {0} NULLS LAST",
    "reach": "coalesce(reach, nullif(sharers, 0)) {0} NULLS LAST, not_credible DESC",
    "fact_check": "fact_ruling IS NULL, nullif(fact_check, '') {0} NULLS LAST",
    "label": "coalesce(ruled, label) {0} NULLS LAST",
    "change": "nullif(change, '') {0} NULLS LAST",
    OWN: f"typeof({_CELL}) != 'real', {_CELL} {{0}} NULLS LAST",
}
# Each has its name and its test.
SUBSETS = {
    "shortlist": ("Shortlist", "shortlisted"),
    "open": ("Nobody has ruled", "coalesce(label, ruled, fact_ruling) IS NULL AND ground IS NOT 'ruling'"),
    "fact_checked": ("With a fact-check", "fact_check != ''"),
    "noted": ("With a note", "note != ''"),
    "changed": ("Changed", "change != ''"),
}
_TESTS = {
    "status": "status = :status",
    "ground": "status = 'likely_false' AND ground = :ground",
    "site": "site = :site",
    "story": "coalesce(story, number) = :story",
    "account": "number IN (SELECT number FROM shares WHERE account = :account AND NOT is_reply)",
}


@dataclass(frozen=True)
class Query:
    status: str | None = None
    ground: str | None = None
    site: str | None = None
    story: int | None = None
    account: str | None = None
    subset: str | None = None
    search: str = ""
    sort: str = "attention"
    descending: bool = True
    folded: bool = True

    def unfiltered(self) -> "Query":
        return Query(sort=self.sort, descending=self.descending, folded=self.folded)

    @property
    def filters(self) -> bool:
        return self != self.unfiltered()


@dataclass(frozen=True)
class Listing:
    """What a query found. Indexing it with a line's number gives that row or story."""

    rows: RowList = field(default_factory=RowList)
    stories: Stories = field(default_factory=lambda: Stories({}, {}))
    lines: Sequence[int] = ()  # in order: stories, and rows that are alone
    found: Mapping[int, Sequence[int]] = field(default_factory=dict)  # each story's rows that match
    matches: int = 0

    def __getitem__(self, number: int) -> Row:
        return self.stories.line(number) if number < 0 else self.rows[number]

    def order(self, opened: Collection[int]) -> list[int]:
        """The lines, with the rows of each opened story under it."""
        order = list(self.lines)
        for story in self.found.keys() & opened:
            place = order.index(story) + 1
            order[place:place] = self.found[story]
        return order

    def shown_rows(self) -> list[int]:
        return [number for line in self.lines for number in self.found.get(line, (line,))]

    def rows_of(self, lines: Iterable[int]) -> list[int]:
        """A story stands for all of its rows, also those that a filter hides."""
        members = self.stories.members
        return list(dict.fromkeys(number for line in lines for number in members.get(line, (line,))))


def select(batch: Batch, query: Query, kept_order: Sequence[int] = ()) -> Listing:
    """A story is listed if any of its rows matches. Unless new lines appear, `kept_order` stays."""
    own_columns.load_shown(batch)
    numbers = _matching(batch, query)
    if not query.folded:
        return Listing(batch.rows, Stories({}, {}), _in_order(numbers, kept_order), {}, len(numbers))
    with batch.held():
        stories, found, wanted = batch.stories, defaultdict(list), set()
        for number in numbers:
            wanted.add((story := batch.rows[number].story) or number)
            if story:
                found[story].append(number)
        every_line = "(SELECT * FROM rows WHERE story IS NULL UNION ALL SELECT * FROM stories)"
        lines = [line for line in _sorted(batch, query, every_line) if line in wanted] if found else numbers
    return Listing(batch.rows, stories, _in_order(lines, kept_order), dict(found), len(numbers))


def _in_order(lines: list[int], kept_order: Sequence[int]) -> list[int]:
    wanted = set(lines)
    kept = [line for line in kept_order if line in wanted]
    return kept if len(kept) == len(lines) else lines


def _matching(batch: Batch, query: Query) -> list[int]:
    tests = [test for name, test in _TESTS.items() if getattr(query, name) is not None]
    tests += [SUBSETS[query.subset][1]] if query.subset else []
    numbers = _sorted(batch, query, f"rows WHERE {' AND '.join(tests) or 1}")
    if not query.search.strip():
        return numbers
    found = search(batch, numbers, query.search)
    return [number for number in numbers if number in found]


def _sorted(batch: Batch, query: Query, source: str) -> list[int]:
    key = OWN if query.sort.startswith(OWN) else query.sort
    order = _ORDERS[key].format("DESC" if query.descending else "ASC")
    values = asdict(query) | {"column": query.sort.removeprefix(OWN)}
    return batch.numbers(f"SELECT number FROM {source} ORDER BY {order}, attention DESC, lead", values)
