"""Adding what well-rated outlets report to each text's evidence, and what follows from it to each result."""

from collections.abc import Sequence

from ml.claims.coverage.evidence import Coverage
from ml.claims.coverage.main_claims import main_claims
from ml.claims.coverage.search import Query
from ml.claims.coverage.search_links import ready_searches
from ml.claims.coverage.stake import stakes_of
from ml.inputs.language import ENGLISH
from ml.schema.display import counted
from ml.schema.results import Result
from ml.verdict.evidence import Evidence
from ml.verdict.rules.coverage import is_itself_a_report, is_unverified
from ml.verdict.signals.coverage import sites_of
from server.evidence.news.lookup import coverage_of
from server.evidence.news.settings import NewsSettings
from server.evidence.news.status import outlets, searched


def add_coverage(batch: Sequence[Evidence]) -> None:
    """After the fact-checks. Batches skip well-rated outlets' articles, whose verdict it never changes."""
    if not (held := outlets()):
        return
    wanted = [e for e in batch if _makes_claims(e) and (len(batch) == 1 or not is_itself_a_report(e))]
    scope = searched(held)
    for evidence, coverage in zip(
        wanted, coverage_of([_query(e) for e in wanted]) if wanted else (), strict=True
    ):
        evidence.coverage = coverage._replace(searched=scope)


def add_to_results(results: Sequence[Result], batch: Sequence[Evidence]) -> None:
    """Fills `coverage`, `stake` and `searches`, and adds a note. It changes no verdict."""
    unverified = []
    for result, evidence in zip(results, batch, strict=True):
        result.coverage = list(evidence.coverage.reports)
        if note := _note(result, evidence):
            result.notes = [*result.notes, note]
        if _makes_claims(evidence) and is_unverified(result, evidence):
            unverified.append((result, evidence))
    if not unverified:
        return
    services = NewsSettings.load().search_services
    stakes = stakes_of([(evidence.title, evidence.text) for _, evidence in unverified])
    for (result, evidence), stake in zip(unverified, stakes, strict=True):
        result.stake = stake
        if not _has_evidence(result):
            opening, _ = main_claims(evidence.title, evidence.text, evidence.claims.is_message)
            claims = opening if evidence.claims.is_message else [*opening[:1], *result.claims]
            result.searches = ready_searches(list(dict.fromkeys(claims)), services)


def _makes_claims(evidence: Evidence) -> bool:
    """A shop's page or an error page makes none."""
    is_read = evidence.unreadable is None or evidence.unreadable.kind == "unjudged"
    return bool(evidence.title or evidence.text) and (is_read or evidence.claims.is_message)


def _query(evidence: Evidence) -> Query:
    claims, is_whole_text = main_claims(evidence.title, evidence.text, evidence.claims.is_message)
    checked = [match.passage for match in evidence.claims.matches if match.stance in ("repeats", "asks")]
    return Query(
        claims,
        is_whole_text,
        checked,
        evidence.source.site if evidence.source else None,
        is_article=not (evidence.claims.is_message or checked),
        is_english=evidence.language == ENGLISH,
    )


def _note(result: Result, evidence: Evidence) -> str | None:
    coverage = evidence.coverage
    if result.ground == "ruling" or coverage.disputes:
        return None
    if confirming := [report for report in coverage.reports if report.stance == "confirms"]:
        return _why_not_cleared(coverage, sites_of(confirming)) if result.verdict == "not_checked" else None
    if not coverage.searched:
        return None
    outlets, since = coverage.searched
    scope = (
        f"Searched the headlines of {counted(outlets, 'well-rated outlet')} since {since.day} {since:%B %Y}"
    )
    if coverage.reports:
        return f"{scope}. None clearly confirms or disputes this, so compare it with the reports listed."
    return f"{scope}, and found no report of this. That does not make it false."


def _why_not_cleared(coverage: Coverage, sites: str) -> str:
    if unconfirmed := [claim for claim in coverage.claims if not coverage.confirming.get(claim)]:
        return f"Only a part of this was reported by {sites}. No report confirms “{unconfirmed[0]}”"
    if not coverage.is_whole_text:
        return f"Only a part of this was reported by {sites}. The rest, and any address in it, is unverified."
    return f"Reported by {sites}. Clearing a message takes two independent outlets that confirm all of it."


def _has_evidence(result: Result) -> bool:
    checks = (check for check in result.fact_checks if check.match != "related")
    return any(checks) or any(report.stance != "mentions" for report in result.coverage)
