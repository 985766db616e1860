"""The index of recent news from well-rated outlets."""

from server.evidence.downloads.feeds import NEWS as FEEDS_NAME

__all__ = ["FEEDS_NAME", "KEPT_DAYS"]

KEPT_DAYS = 90
