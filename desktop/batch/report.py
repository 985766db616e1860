"""The report for an editor: a summary, the shortlist, what else is pressing, and then every row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from desktop import colours, wording
from desktop.batch import reasons, rows
from desktop.batch.attention import attention
from desktop.batch.rows import Entry, Row
from desktop.batch.store import Batch
from desktop.batch.stories import agreement, fold
from desktop.batch.summary import summarise
from ml.schema import display
from ml.schema.display import counted

PRESSING = 10
LISTED_UNREAD = 50


class Item(NamedTuple):
    line: Row
    lead: Entry
    rows: Sequence[Row]
    story_size: int
    notes: Sequence[str]


def report(batch: Batch, numbers: Sequence[int], entries: Iterable[Entry]) -> Iterator[str]:
    """Its counts are of the whole batch, so that a filter cannot turn "7 of 9 flagged" into "7 of 7"."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    loader = PackageLoader("desktop", "assets")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    shortlist, pressing, more_flagged = _chosen(batch, numbers)
    return templates.get_template("report.html").generate(
        batch=batch,
        count=len(numbers),
        summary=summarise(batch),
        shortlist=shortlist,
        pressing=pressing,
        more_flagged=more_flagged,
        unread=list(
            islice((batch.rows[n] for n in numbers if batch.rows[n].status == "failed"), LISTED_UNREAD)
        ),
        entries=entries,
        verdict_tone=partial(display.tone, ground=None),
        today=date.today(),
        colours=colours,
        words=wording,
        reasons=reasons,
        is_firm=rows.is_firm,
        counted=counted,
    )


def _chosen(batch: Batch, numbers: Sequence[int]) -> tuple[list[Item], list[Item], int]:
    """The shortlist, the most pressing other flagged or high-stakes stories, and how many are left."""
    exported: dict[int, list[int]] = defaultdict(list)
    starred: dict[int, list[int]] = defaultdict(list)
    flagged = set()
    stories = batch.stories
    for row in map(batch.rows.__getitem__, numbers):
        exported[key := row.story or row.number].append(row.number)
        if row.shortlisted:
            starred[key].append(row.number)
        if row.status == "likely_false" or row.stake:
            flagged.add(key)

    def rows_in(those: Sequence[int]) -> list[Row]:
        return [batch.rows[number] for number in those]

    def items(picked: dict[int, list[int]], most: int) -> Iterator[Item]:
        """Rows picked out of a story speak for themselves, and the item says how large the story is."""
        for key in nlargest(most, picked, key=lambda key: attention(rows_in(picked[key]))):
            line, whole = fold(key, rows_in(picked[key])), stories.members.get(key, [key])
            line, size = line._replace(strength=agreement(batch.rows[line.lead], rows_in(whole))), len(whole)
            notes = dict.fromkeys(row.note for row in rows_in(exported[key]) if row.note)
            yield Item(line, batch.entry(line.lead), rows_in(picked[key]), size, list(notes))

    others = {key: exported[key] for key in sorted(flagged.difference(starred))}
    return list(items(starred, len(starred))), list(items(others, PRESSING)), max(len(others) - PRESSING, 0)
