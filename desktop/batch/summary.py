"""The whole batch in counts."""

from dataclasses import dataclass, field

from desktop.batch.store import Batch
from desktop.wording import STATUS_NAMES

LISTED_SITES = 200
FLAGGED_SITES = 5
_GROUNDS = ("ruling", "sharers", "site", "wording")  # the strongest first


@dataclass(frozen=True)
class Summary:
    statuses: dict[str, int] = field(default_factory=dict)
    grounds: dict[str, int] = field(default_factory=dict)  # of the flagged rows
    sites: list[str] = field(default_factory=list)  # those with the most rows
    flagged_sites: list[tuple[str, int, int]] = field(default_factory=list)  # site, flagged, rows
    stories: int = 0
    shared: int = 0
    changed: int = 0
    shortlisted: int = 0  # stories


def summarise(batch: Batch) -> Summary:
    by_site = "FROM rows WHERE site != '' GROUP BY site"
    statuses = dict(batch.read("SELECT status, count(*) FROM rows GROUP BY 1"))
    grounds = dict(batch.read("SELECT ground, count(*) FROM rows WHERE status = 'likely_false' GROUP BY 1"))
    counts = """SELECT count(DISTINCT coalesce(story, number)), sum(sharers > 0),
        sum(change != ''), count(DISTINCT CASE WHEN shortlisted THEN coalesce(story, number) END) FROM rows"""
    return Summary(
        {status: statuses[status] for status in STATUS_NAMES if status in statuses},
        {ground: grounds[ground] for ground in _GROUNDS if ground in grounds},
        [
            site
            for (site,) in batch.read(f"SELECT site {by_site} ORDER BY count(*) DESC, 1 LIMIT {LISTED_SITES}")
        ],
        batch.read(
            f"""SELECT site, sum(status = 'likely_false') AS flagged, count(*) {by_site}
                HAVING flagged ORDER BY 2 DESC, 3, 1 LIMIT {FLAGGED_SITES}"""
        ),
        *batch.read(counts)[0],
    )
