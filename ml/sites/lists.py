"""Reading the Lin, CRED-1 and Iffy lists. Each is recognised by its content, not its name."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ml.inputs.tables import read_table
from ml.schema.values import Grade
from ml.sites.places import section_key
from ml.support.errors import InputError

LIN_LOW, LIN_HIGH = 1 / 3, 0.6


class Entry(NamedTuple):
    grade: Grade
    score: float | None = None


class RatingList(NamedTuple):
    name: str
    entries: dict[str, Entry]
    skipped: list[str]  # the first cell of each row that names no site or no known category


_CATEGORIES: dict[str, Grade] = {
    "fake": "low",
    "conspiracy": "low",
    "unreliable": "low",
    "mixed": "mixed",
    "rumor": "mixed",
    "satire": "satire",
    "reliable": "high",
    "mostly_reliable": "high",
}
# Media Bias/Fact Check's grade for factual reporting, which CRED-1 and Iffy both carry.
_POOR_FACTS = ("l", "vl", "low", "very low")


def _score(cell: str) -> float:
    try:
        score = float(cell.replace(",", "."))
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise InputError(f"the score {cell[:30]!r} is not a number from 0 to 1")
    return round(score, 3)


def _lin(row: Mapping[str, str]) -> Entry:
    score = _score(row["pc1"])
    return Entry("low" if score < LIN_LOW else "high" if score >= LIN_HIGH else "mixed", score)


def _cred1(row: Mapping[str, str]) -> Entry | None:
    """CRED-1 files outlets with mixed factual reporting under "unreliable", so the finer column leads."""
    score, category, facts = _score(row["credibility score"]), row["category"], row.get("iffy factual")
    if category not in _CATEGORIES:
        return None
    if facts in _POOR_FACTS:
        return Entry("low", score)
    # Without that column, nothing tells those outlets from the rest.
    if (facts and category not in ("fake", "conspiracy")) or (facts is None and category == "unreliable"):
        return Entry("mixed", score)
    return Entry(_CATEGORIES[category], score)


def _iffy(row: Mapping[str, str]) -> Entry:
    return Entry("low" if row.get("mbfc fact", "low") in _POOR_FACTS else "mixed")


_FORMATS: dict[str, tuple[set[str], Callable[[Mapping[str, str]], Entry | None]]] = {
    "lin": ({"domain", "pc1"}, _lin),
    "cred1": ({"domain", "category", "credibility score"}, _cred1),
    "iffy": ({"domain", "mbfc fact"}, _iffy),
}
NumberedLines = Iterable[tuple[int, Mapping[str, str]]]


def read_list(path: Path) -> RatingList:
    name, rows = _match_patterns(path) or _table(path)
    entries: dict[str, Entry] = {}
    skipped = []
    # Where a site is listed twice, example.com outranks m.example.com.
    for line, row in sorted(rows, key=lambda numbered: len(numbered[1]["domain"])):
        try:
            entry = _FORMATS[name][1](row)
        except InputError as error:
            raise InputError(f"Line {line}: {error}. The file may be cut short.") from None
        try:
            key = section_key(row["domain"])
        except InputError:
            key = None
        if key and entry:
            entries.setdefault(key, entry)
        else:
            skipped.append(row["domain"][:60])
    if len(entries) <= len(skipped):
        raise InputError("The list is empty, or most of its rows name no site or no known category.")
    return RatingList(name, entries, skipped)


def _match_patterns(path: Path) -> tuple[str, NumberedLines] | None:
    """Iffy's plain list has one `https://example.com/*` a line."""
    lines = enumerate(map(str.strip, path.read_text("utf-8-sig", errors="replace").splitlines()), 1)
    patterns = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not patterns or not (patterns[0][1].startswith("http") and patterns[0][1].endswith("*")):
        return None
    for number, line in patterns:
        # Cut short, "https://example.com.au/*" would accuse example.com.
        if not line.endswith("*"):
            raise InputError(f"Line {number} does not end in *, as the others do. The file may be cut short.")
    return "iffy", [(number, {"domain": line.rstrip("*")}) for number, line in patterns]


def _table(path: Path) -> tuple[str, NumberedLines]:
    table = read_table(path, set().union(*(columns for columns, _ in _FORMATS.values())))
    header = [name.replace("_", " ").lower() for name in table.header]
    name = next((name for name, (columns, _) in _FORMATS.items() if columns <= set(header)), None)
    if name is None:
        raise InputError(
            "This is not a list that Factlight knows. It reads Lin's (columns domain, pc1), "
            "CRED-1 (domain, category, credibility_score) and Iffy's (Domain, MBFC Fact; "
            "or one https://example.com/* a line)."
        )
    rows = []
    for line, cells in table.rows:
        if len(cells) > len(header):
            raise InputError(f"Line {line} has more cells than the header.")
        rows.append((line, dict(zip(header, (cell.strip().lower() for cell in cells), strict=True))))
    return name, rows
