"""What the first accounts to share the story had shared before. It is always said as a count."""

from math import sqrt

from ml.credibility import MIN_STORIES, Tally
from ml.display import counted
from ml.evidence import Evidence
from ml.signals.base import Case, Finding, SignalDefinition, lean, within

MAX_TERM = 4.0
LINK_WORTH = 0.25  # a link to a rated site, as a share of a checked story
BAD_RECORDS = 0.5  # about three false stories shared between them, and no real one


def record_size(record: Tally) -> int:
    return record.real_stories + record.fake_stories + record.rated_links


def sharer_records(evidence: Evidence) -> list[Tally]:
    """One record for each account that shared the story. A reply may be a correction, so it is no share."""
    accounts = dict.fromkeys(e.account for e in evidence.window if e.kind != "reply")
    return [evidence.tallies.get(account, Tally()) for account in accounts]


def records_term(records: list[Tally]) -> float:
    leans = [
        lean(
            r.fake_stories + LINK_WORTH * r.low_rated_links,
            r.real_stories + LINK_WORTH * (r.rated_links - r.low_rated_links),
        )
        for r in records
        if record_size(r)
    ]
    # Accounts that share together have much the same history, so they do not count as independent.
    return within(sum(leans) / sqrt(len(leans)), MAX_TERM) if leans else 0.0


def records_are_bad(records: list[Tally]) -> bool:
    """Together they lean false, and at least one is long enough to mean it: one share says little."""
    repeated = any(
        r.fake_stories >= max(MIN_STORIES, r.real_stories) or r.low_rated_links >= 2 * MIN_STORIES
        for r in records
    )
    return repeated and records_term(records) >= BAD_RECORDS


def _sentence(records: list[Tally]) -> str:
    known = [record for record in records if record_size(record)]
    if len(records) == 1:
        subject = f"The one account that shared it has {'a' if known else 'no'} record here"
    else:
        verb = "have" if len(known) > 1 else "has"
        subject = (
            f"{len(known) or 'None'} of the first {len(records)} accounts to share it {verb} a record here"
        )
    counts = []
    if stories := sum(r.fake_stories + r.real_stories for r in known):
        fake = sum(r.fake_stories for r in known)
        counts.append(f"{fake:,} of {counted(stories, 'checked share')} went to false stories")
    if links := sum(r.rated_links for r in known):
        low = sum(r.low_rated_links for r in known)
        counts.append(f"{low:,} of {counted(links, 'rated link')} went to low-rated sites")
    return f"{subject}: {', and '.join(counts)}." if counts else f"{subject}."


def weigh(case: Case) -> Finding | None:
    records = sharer_records(case.evidence)
    return Finding(case.fitted.get("sharers", records_term(records)), _sentence(records)) if records else None


SIGNAL = SignalDefinition("sharers", "Sharers", "sharers", "window", weigh)
