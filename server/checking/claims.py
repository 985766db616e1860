"""Adding to each text's evidence the fact-checks of its claims."""

from collections.abc import Sequence

from ml.claims.evidence import ClaimEvidence
from ml.claims.factchecks.appearances import shown_together
from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.queries import CheckedText
from ml.inputs.messages import is_short
from ml.verdict.evidence import Evidence
from ml.verdict.rules.claim import checks_to_show
from server.evidence import factchecks
from server.evidence.check_index import INDEX
from server.evidence.claim_models import current_models
from server.reading import Page

_SEEN = ("picture", "video_link")
_NEVER_ARTICLES = (*_SEEN, "recording", "chat")
_MANY_ARTICLES = 20


def start_loading_models(pages: Sequence[Page]) -> None:
    """Where they are likely to be needed, so that they load while the other evidence is gathered."""
    has_messages = any(page.text and is_short(page.title, page.text) for page in pages)
    if (
        (has_messages or len(pages) >= _MANY_ARTICLES)
        and (models := current_models())
        and any(INDEX.counts())
    ):
        models.load_in_background()


def add_claims(pages: Sequence[Page], batch: Sequence[Evidence]) -> None:
    texts = [_checked_text(page, evidence) for page, evidence in zip(pages, batch, strict=True)]
    searched_by, found = factchecks.matches_of(texts)
    for page, evidence, text, matches in zip(pages, batch, texts, found, strict=True):
        evidence.claims = ClaimEvidence(
            tuple(matches),
            searched_by,
            is_message=text.is_message,
            may_only_quote=_may_only_quote(page, evidence) if matches else False,
            written=page.published and page.published.date(),
        )
        evidence.fact_checks = shown_together([*evidence.fact_checks, *checks_to_show(evidence.claims)])


def _checked_text(page: Page, evidence: Evidence) -> CheckedText:
    title, text = evidence.title, evidence.text
    is_page = bool(page.url or page.language)  # a saved page has no link, but its reader sets its language
    is_post = is_short(title, text) and not (is_page and title) and not page.reason
    is_message = bool(title or text) and (is_post or evidence.origin in _NEVER_ARTICLES)
    return CheckedText(title, text, evidence.language, is_message, bool(page.url), evidence.origin in _SEEN)


def _may_only_quote(page: Page, evidence: Evidence) -> bool:
    return (
        evidence.is_well_rated or evidence.first_check("claim_on_page") is not None or is_fact_check(page.url)
    )
