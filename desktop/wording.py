"""Names and numbers as the user reads them. Those for verdicts and badges are in ml.schema.display."""

import re
from datetime import UTC, datetime

from ml.schema import display
from ml.schema.results import AccountResult, FactCheck
from ml.schema.values import Label

# In the order in which they sort: what needs attention comes first.
STATUS_NAMES: dict[str, str] = {**display.VERDICT_NAMES, "failed": "Failed", "waiting": "Waiting"}
LABEL_NAMES: dict[Label, str] = {"fake": "False", "real": "Real", "satire": "Satire"}
CAVEAT = "Factlight finds warning signs, not truth. Read a flagged article before you name it."
CELL_CHARS = 300
HEADING_CHARS = 110
_FIRST_SENTENCE = re.compile(r".{30,}?[.!?](?= )")


def finding(status: str, ground: str | None) -> str:
    """A verdict in a few words, the same in rows, plots and reports."""
    if status == "likely_false":
        return display.headline(status, ground or "wording").partition(";")[0]
    return STATUS_NAMES[status]


def one_line(text: str) -> str:
    return " ".join(text[:CELL_CHARS].split())


def short_heading(text: str) -> str:
    line = one_line(text.lstrip())
    if len(line) <= HEADING_CHARS:
        return line
    if sentence := _FIRST_SENTENCE.match(line[:HEADING_CHARS]):
        return sentence[0]
    return line[: HEADING_CHARS - 1].rsplit(" ", 1)[0] + "…"


def fact_check_note(check: FactCheck) -> str:
    return " · ".join(filter(None, [check.match_name, check.publisher, check.date]))


def account_name(account: AccountResult) -> str:
    return one_line(f"@{account.handle}" if account.handle else account.account)


def amount(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}"


def day(seconds: float | None) -> str:
    return "" if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d}"


def duration(seconds: float) -> str:
    for unit, size in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"{round(seconds / size):,} {unit}"
    return f"{round(seconds)} s"


def stories(number: int) -> str:
    return display.counted(number, "story", "stories")


def is_web_link(url: str | None) -> bool:
    """Any other kind of link could start a program."""
    return (url or "").lower().startswith(("http://", "https://"))
