"""Published fact-checks in the database."""

from server.evidence.factchecks.lookup import deciding_check, false_urls, naming, of_claims

__all__ = ["deciding_check", "false_urls", "naming", "of_claims"]
