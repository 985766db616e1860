"""Site ratings in the database."""

from server.evidence.ratings.lookup import rate

__all__ = ["rate"]
