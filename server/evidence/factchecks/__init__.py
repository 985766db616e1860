"""Published fact-checks in the database."""

from server.evidence.factchecks.lookup import false_urls, find

__all__ = ["false_urls", "find"]
