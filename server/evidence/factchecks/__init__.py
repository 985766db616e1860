"""Published fact-checks in the database."""

from server.evidence.factchecks.lookup import (
    checks_of_links,
    deciding_check,
    false_urls,
    matches_of,
)

__all__ = ["checks_of_links", "deciding_check", "false_urls", "matches_of"]
