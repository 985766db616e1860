"""A fact-checker's ruling."""

from ml.records import Verdict
from ml.signals.base import Case, Finding, SignalDefinition

_VERDICTS: dict[str | None, Verdict] = {"false": "likely_false", "true": "no_warning", "satire": "satire"}


def weigh(case: Case) -> Finding | None:
    checks = case.evidence.fact_checks
    if check := next((c for c in checks if c.match == "decides" and c.ruling in _VERDICTS), None):
        publisher, rating = check.publisher or "A fact-checker", check.rating or check.ruling
        sentence = f"{publisher} rated a claim made on this page “{rating}”."
        return Finding(0, sentence, ruling=_VERDICTS[check.ruling])
    if check := next((c for c in checks if c.match == "claim_on_page"), None):
        rating = check.rating or check.ruling
        ruled = f": {check.publisher or 'A fact-checker'} rated it “{rating}”" if rating else ""
        return Finding(0, f"A claim on this page was checked{ruled}. The page may only be quoting it.")
    return None


SIGNAL = SignalDefinition("fact_check", "Fact-check", "ruling", "fact_checks", weigh)
