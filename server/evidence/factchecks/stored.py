"""A stored fact-check as the rest of Factlight sees it, with its rating's meaning and its language."""

from typing import Any

from sqlalchemy import Row

from ml.claims.factchecks.published import Published
from ml.inputs.language import detect_language
from ml.inputs.urls import host_of
from ml.schema.results import FactCheck
from server.evidence.factchecks.mappings import current_mappings
from server.evidence.factchecks.publishers import Trust


class CheckReader(Trust):
    """Reads rows of `fact_checks`. Make one for each batch: it keeps the settings that it first saw."""

    def __init__(self) -> None:
        self._mappings = current_mappings()

    def published(self, row: Row[Any]) -> Published:
        fields = {
            name: getattr(row, name) for name in ("title", "subtitle", "rating", "url", "date", "language")
        }
        return self._mappings.applied_to(
            Published(row.claim, row.given_id, publisher=row.publisher, **fields)
        )

    def shown(self, row: Row[Any]) -> FactCheck:
        check = self.published(row)
        return FactCheck(
            id=row.given_id or row.key,
            claim=check.claim,
            rating=check.rating,
            ruling=check.ruling,
            # Anyone can call themselves Snopes, so an unrecognised publisher goes by its address.
            publisher=check.publisher if self.allows(row) else check.url and host_of(check.url),
            explanation=row.explanation,
            url=check.url,
            date=check.date,
            language=check.language or detect_language(check.gist),
        )
