"""Adding to each text's evidence the fact-checks of its claim."""

from collections.abc import Sequence

from ml.claims.claims import Claimant
from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.matches import is_short, shown_together
from ml.inputs.normalise import as_shown
from ml.verdict.evidence import Evidence
from server.evidence import factchecks
from server.reading import Page


def add_claims(pages: Sequence[Page], batch: Sequence[Evidence]) -> None:
    claimants = [_claimant(page, evidence) for page, evidence in zip(pages, batch, strict=True)]
    found = factchecks.of_claims(claimants)
    for number, evidence in enumerate(batch):
        original = evidence.original
        checks = [*evidence.fact_checks, *(found[number] if found else ())]
        if original and original.check and original.binding:
            checks.insert(0, original.check.model_copy(update={"match": "repeats_claim"}))
        evidence.fact_checks = shown_together(checks)
        if claimants[number].is_message:
            evidence.claim_search = "none_imported" if found is None else "searched"


def _claimant(page: Page, evidence: Evidence) -> Claimant:
    title, text = as_shown(page.title), as_shown(page.text)
    is_message = is_short(title, text) and not (page.url and title)
    well_rated = evidence.source is not None and evidence.source.grade == "high"
    only_quotes = any(check.match == "claim_on_page" for check in evidence.fact_checks)
    return Claimant(
        title,
        text,
        is_message=is_message and not page.reason and bool(title or text),
        may_only_quote=well_rated or only_quotes or is_fact_check(page.url),
        published=page.published and page.published.date(),
    )
