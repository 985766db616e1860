"""What to ask before one label goes to many rows.

Grouping goes by subject, so a story can hold a denial or a sound report beside its hoax.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from desktop.batch.query import Listing
from desktop.batch.rows import RULED_AS, Row
from ml.schema.display import counted
from ml.schema.values import Label

UNCONFIRMED_ROWS = 20
_LOOKED_AT = 5_000  # a larger selection is confirmed in any case, and looking at it would freeze the window
_LISTED = 5  # in each list, so that the buttons stay on a small screen


class Question(NamedTuple):
    text: str
    choices: dict[str, list[int]]  # each button's words, and the rows that it labels


def question_before(listing: Listing, lines: Sequence[int], label: Label | None) -> Question | None:
    """None for a few rows that the user has seen, and for their plain copies."""
    numbers = listing.rows_of(lines)
    unseen = _unseen(listing, lines) if label and len(numbers) <= _LOOKED_AT else []
    doubted = [row for row, story in unseen if _may_differ(row, story, label)]
    reworded = [row for row, story in unseen if row.title != story.title]
    if not (doubted or reworded or len(numbers) > UNCONFIRMED_ROWS):
        return None
    parts = [f"Change the label of {counted(len(numbers), 'row')}? Labels decide verdicts on this server."]
    choices = {"Label them all": numbers}
    if doubted:
        parts.append(_listed("These may only report on the claim, or say the opposite:", doubted))
        left_out = {row.number for row in doubted}
        if others := [number for number in numbers if number not in left_out]:
            choices[f"Label the other {len(others):,}"] = others
        reworded = [row for row in reworded if row.number not in left_out]
    if reworded:
        parts.append(_listed("These are in other words. Make sure that none denies the claim:", reworded))
    return Question("\n\n".join(parts), choices)


def _unseen(listing: Listing, lines: Sequence[int]) -> list[tuple[Row, Row]]:
    """The rows that are selected only through their story, each with that story."""
    picked, stories = set(lines), [listing[line] for line in lines if line < 0]
    members = listing.stories.members
    return [(listing[n], story) for story in stories for n in members[story.number] if n not in picked]


def _may_differ(row: Row, story: Row, label: Label | None) -> bool:
    if label == "real":
        return row.status in ("likely_false", "satire")
    agrees = row.status == story.status or RULED_AS.get(row.status) == label
    return row.may_be_sound or not agrees


def _listed(opening: str, rows: Sequence[Row]) -> str:
    kinds = Counter(f"{row.title} ({', '.join(filter(None, [row.site, row.finding]))})" for row in rows)
    lines = [f"• {kind}" for kind in list(kinds)[:_LISTED]]
    if more := sum(list(kinds.values())[_LISTED:]):
        lines.append(f"And {more:,} more; open the story to read them.")
    return "\n".join([opening, *lines])
