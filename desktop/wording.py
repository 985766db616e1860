"""Names and numbers as the user reads them. Those for verdicts and badges are in ml.schema.display."""

from datetime import UTC, datetime

from ml.inputs.language import ENGLISH, language_name
from ml.inputs.sentences import split_sentences
from ml.schema import display
from ml.schema.desk import Arrival
from ml.schema.parts import Tally
from ml.schema.results import AccountResult, FactCheck, NewsReport
from ml.schema.values import Label

# In the order in which they sort: what needs attention comes first.
STATUS_NAMES: dict[str, str] = {**display.VERDICT_NAMES, "failed": "Failed", "waiting": "Waiting"}
LABEL_NAMES: dict[Label, str] = {"fake": "False", "real": "Real", "satire": "Satire"}
CAVEAT = "Factlight finds warning signs, not truth. Read a flagged article before you name it."
CELL_CHARS = 300
HEADING_CHARS = 110
_SHORTEST_HEADING = 30
ORIGIN_NAMES: dict[str | None, str] = {
    "chat": "Chat",
    "picture": "Picture",
    "pdf": "PDF",
    "recording": "Recording",
    "video_link": "Video",
}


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
    opening = ""
    for sentence in split_sentences(line):
        opening = f"{opening} {sentence}".strip()
        if _SHORTEST_HEADING <= len(opening) <= HEADING_CHARS:
            return opening
    return line[: HEADING_CHARS - 1].rsplit(" ", 1)[0] + "…"


def fact_check_note(check: FactCheck) -> str:
    return " · ".join(
        filter(None, [check.match_name, check.publisher, check.date, in_language(check.language)])
    )


def report_note(report: NewsReport) -> str:
    return report.site + (f" · {report.published:%Y-%m-%d}" if report.published else "")


def in_language(code: str | None) -> str:
    """Empty for the app's own language."""
    return f"In {language_name(code)}" if code and code != ENGLISH else ""


def at_stake(stake: str | None) -> str:
    return f"Unverified; at stake: {display.STAKE_NAMES[stake].lower()}" if stake else ""


def left_out(tally: Tally) -> str:
    """The tally's summary without its first sentence, since a batch counts its own rows."""
    return tally.summary.partition(". ")[2]


def arrival_title(arrival: Arrival) -> str:
    return short_heading(arrival.title or arrival.text or arrival.url or "")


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


def ago(moment: datetime) -> str:
    return f"{duration(max((datetime.now(UTC) - moment).total_seconds(), 0))} ago"


def stories(number: int) -> str:
    return display.counted(number, "story", "stories")


def is_web_link(url: str | None) -> bool:
    """Any other kind of link could start a program."""
    return (url or "").lower().startswith(("http://", "https://"))
