"""The few plain lines that answer someone who forwarded a message, for the bot and the check page alike."""

from sqlalchemy import select

from ml.claims.factchecks.published import UNIQUE_ID
from ml.schema.desk import RATING_NAMES, Reply
from ml.schema.display import LABEL_NAMES
from ml.schema.reasons import kind_of
from ml.schema.results import FactCheck, Result
from server.database.connection import db
from server.database.tables.desk import StoredRuling
from server.desk import publishing
from server.desk.cases import KEEP_DAYS
from server.desk.ranking import opening

ANSWERED = "The fact-checkers have answered your question."
WAITING = f"The fact-checkers have not answered yet. Without an answer, it is deleted after {KEEP_DAYS} days."
CLOSED = "The fact-checkers will not rule on what you sent. That does not mean that it is true, or false."
DELETED = "What you sent to the fact-checkers has been deleted without a ruling. It may be true or false."
NOTHING_KNOWN = (
    "No fact-check of this was found. That does not make it true: look for a source that you trust "
    "before you pass it on."
)
ONLY_SIMILAR = (
    "Nothing was found that settles this. The rating below is of the claim that it quotes, and not of "
    "this message, which may deny that claim, change it or add to it."
)

_CLAIM_CHARS, _TITLE_CHARS, _MOST_LINKS = 300, 140, 3
_SAME_CLAIM = ("decides", "repeats_claim")
_MAYBE_THE_CLAIM = ("same_subject", "claim_on_page")


def reply_to(result: Result) -> Reply:
    """Quotes people's rulings and outlets' reports. Wording is no finding, so it is never mentioned."""
    if result.verdict == "not_checked" and result.error:
        return Reply(text=f"This could not be checked. {result.error}", may_ask=bool(result.url))
    is_decided = result.verdict in ("likely_false", "no_warning", "satire")
    check = next((check for check in result.fact_checks if check.match in _SAME_CLAIM), None)
    if is_decided and result.ground == "ruling":
        return Reply(text="\n".join(_ruled_lines(result, check)), may_ask=False)
    if is_decided and result.ground == "coverage":
        return Reply(text="\n".join([f"{result.headline}.", *_coverage_lines(result)]), may_ask=False)
    if result.verdict == "satire" and result.ground == "site":
        return Reply(text="This comes from a satire site, so it is meant as a joke.", may_ask=False)
    if check and check.ruling in ("mixed", None):
        return Reply(text="\n".join([*_check_lines(check), *_coverage_lines(result)]), may_ask=False)
    return Reply(text="\n".join(_unsettled_lines(result, check)), may_ask=True)


def ruling_lines(ruling: StoredRuling) -> list[str]:
    version, link = ruling.current, publishing.public_link(ruling)
    return [
        f"{publishing.current().publisher} rated this claim {RATING_NAMES[version.rating].lower()}: "
        f"“{opening(version.claim, _CLAIM_CHARS)}”",
        version.why,
        *([f"Read more: {link}"] if link else []),
        *(f"Evidence: {url}" for url in version.evidence[:_MOST_LINKS]),
    ]


def _ruled_lines(result: Result, check: FactCheck | None) -> list[str]:
    """An analyst's label may outrank a fact-check, and then that check is not the reason."""
    label = {"likely_false": "fake", "no_warning": "real"}.get(result.verdict, "satire")
    if check and check.ruling == {"fake": "false", "real": "true"}.get(label, "satire"):
        return _check_lines(check)
    return [f"{publishing.current().publisher} has marked this story as {LABEL_NAMES[label]}."]


def _unsettled_lines(result: Result, check: FactCheck | None) -> list[str]:
    check = check or next((check for check in result.fact_checks if check.match in _MAYBE_THE_CLAIM), None)
    lines = [ONLY_SIMILAR, *_check_lines(check)] if check else [NOTHING_KNOWN]
    if result.reason and kind_of(result.reason_code) != "unjudged":
        lines.insert(0, result.reason)
    if result.source and result.source.grade == "low":
        lines.append(f"Its site, {result.source.site}, is rated low for reliability.")
    return [*lines, *_coverage_lines(result)]


def _check_lines(check: FactCheck) -> list[str]:
    own = db.session.scalar(select(StoredRuling).filter_by(uuid=check.id.removeprefix(UNIQUE_ID)))
    if own and not own.current.withdrawn:
        return ruling_lines(own)
    rated = (
        f"rated this claim “{opening(check.rating, _TITLE_CHARS)}”" if check.rating else "checked this claim"
    )
    when = f" on {check.date}" if check.date else ""
    return [
        f"{check.publisher or 'A fact-checker'} {rated}{when}: “{opening(check.claim, _CLAIM_CHARS)}”",
        *([opening(check.explanation, _CLAIM_CHARS)] if check.explanation else []),
        *([check.url] if check.url else []),
    ]


def _coverage_lines(result: Result) -> list[str]:
    """An outlet that only mentions the subject would read as if it confirmed the claim."""
    reports = [report for report in result.coverage if report.stance != "mentions"][:_MOST_LINKS]
    return [
        f"{report.site} {report.stance_name.lower()}: “{opening(report.title, _TITLE_CHARS)}” {report.url}"
        for report in reports
    ]
