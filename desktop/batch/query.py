"""Sorting, filtering and counting. SQLite does them, since it lets the UI thread run meanwhile."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import orjson

from desktop.batch.rows import STATUS_NAMES
from desktop.batch.store import Batch

BINS = 10
LISTED_SITES = 200
FLAGGED_SITES = 6
_SEARCH_PAGE = 2_000  # results can be saved between pages
_BIN = f"min(CAST(probability * {BINS} AS INTEGER), {BINS - 1})"
_RANKS = " ".join(f"WHEN '{status}' THEN {rank}" for rank, status in enumerate(STATUS_NAMES))
_ORDERS = {
    "number": "number {0}",
    "status": f"CASE status {_RANKS} END {{0}}, probability DESC",
    "probability": "probability {0} NULLS LAST",
    "title": "title COLLATE NOCASE {0}",
    "site": "nullif(site, '') {0} NULLS LAST",
    "reason": "nullif(reason, '') {0} NULLS LAST",
    "sharers": "not_credible {0}, sharers {0}",
    "label": "label {0} NULLS LAST",
}
_MATCHES = """(title || ' ' || url || ' ' || site || ' ' || reason GLOB :{0}
    OR EXISTS (SELECT 1 FROM json_each(extra) WHERE value GLOB :{0})
    OR coalesce(results.text, inputs.text) {1})"""


@dataclass(frozen=True)
class Query:
    status: str | None = None
    site: str | None = None
    bin: int | None = None
    search: str = ""
    sort: str = "number"
    descending: bool = False

    def unfiltered(self) -> "Query":
        return replace(self, status=None, site=None, bin=None, search="")

    @property
    def filters(self) -> bool:
        return self != self.unfiltered()


@dataclass(frozen=True)
class Summary:
    statuses: dict[str, int] = field(default_factory=dict)
    bins: list[int] = field(default_factory=lambda: [0] * BINS)
    sites: list[tuple[str, int]] = field(default_factory=list)  # the largest, with their rows
    flagged_sites: list[tuple[str, int, int]] = field(default_factory=list)  # site, flagged, rows


def bin_name(index: int) -> str:
    return f"{100 * index // BINS}–{100 * (index + 1) // BINS}%"


def select(batch: Batch, query: Query) -> list[int]:
    """The numbers of the rows to show, in order."""
    order = _ORDERS[query.sort].format("DESC" if query.descending else "ASC")
    values = {"status": query.status, "site": query.site, "bin": query.bin}
    numbers = _numbers(
        batch,
        f"""SELECT number FROM rows WHERE (:status IS NULL OR status = :status)
            AND (:site IS NULL OR site = :site) AND (:bin IS NULL OR {_BIN} = :bin)
            ORDER BY {order}, number""",
        values,
    )
    if not query.search.strip():
        return numbers
    found = _search(batch, numbers, query.search)
    return [number for number in numbers if number in found]


def summarise(batch: Batch, numbers: Sequence[int] | None = None) -> Summary:
    """Of these rows, or of all."""
    values = {"numbers": None if numbers is None else orjson.dumps(list(numbers)).decode()}
    rows = "rows WHERE (:numbers IS NULL OR number IN (SELECT value FROM json_each(:numbers)))"
    by_site = f"FROM {rows} AND site != '' GROUP BY site"
    statuses = dict(batch.read(f"SELECT status, count(*) FROM {rows} GROUP BY 1", values))
    bins = dict(batch.read(f"SELECT {_BIN}, count(*) FROM {rows} GROUP BY 1", values))
    return Summary(
        statuses={status: statuses[status] for status in STATUS_NAMES if status in statuses},
        bins=[bins.get(index, 0) for index in range(BINS)],
        sites=batch.read(f"SELECT site, count(*) {by_site} ORDER BY 2 DESC, 1 LIMIT {LISTED_SITES}", values),
        flagged_sites=batch.read(
            f"""SELECT site, sum(status = 'likely_false') AS flagged, count(*) {by_site}
                HAVING flagged ORDER BY 2 DESC, 3, 1 LIMIT {FLAGGED_SITES}""",
            values,
        ),
    )


def _search(batch: Batch, numbers: Sequence[int], search: str) -> set[int]:
    """Rows that hold each word or "quoted phrase", in any case."""
    values: dict[str, object] = {}
    tests = []
    for index, (phrase, word) in enumerate(re.findall(r'"([^"]+)"|(\S+)', search)):
        term, name = phrase or word, f"term{index}"
        values[name] = "*" + "".join(map(_either_case, term)) + "*"
        values[f"like{index}"] = "%" + re.sub(r"[%_\\]", r"\\\g<0>", term) + "%"
        # LIKE is much faster on long texts, but knows the case of ASCII letters only.
        quick = term.isascii() and "'" not in term
        tests.append(_MATCHES.format(name, rf"LIKE :like{index} ESCAPE '\'" if quick else f"GLOB :{name}"))
    query = f"""SELECT number FROM rows JOIN inputs USING (number) LEFT JOIN results USING (number)
        WHERE number IN (SELECT value FROM json_each(:page)) AND {" AND ".join(tests)}"""
    found: set[int] = set()
    in_file_order = sorted(numbers)
    for start in range(0, len(numbers), _SEARCH_PAGE):
        page = orjson.dumps(in_file_order[start : start + _SEARCH_PAGE]).decode()
        found.update(_numbers(batch, query, values | {"page": page}))
    return found


def _either_case(character: str) -> str:
    if character in "'’":
        return "['’]"
    forms = {form for form in (character, character.lower(), character.upper()) if len(form) == 1}
    return f"[{''.join(forms)}]" if len(forms) > 1 or character in "*?[" else character


def _numbers(batch: Batch, query: str, values: Mapping[str, object]) -> list[int]:
    """Fetched as one value: row by row, each would wait for Python's lock."""
    numbers: list[int] = orjson.loads(
        batch.read(f"SELECT json_group_array(number) FROM ({query})", values)[0][0]
    )
    return numbers
