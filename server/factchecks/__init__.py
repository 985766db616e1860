"""Published fact-checks in the database."""

from server.factchecks.lookup import false_urls, find

__all__ = ["false_urls", "find"]
