"""Site ratings in the database, and the plumbing that fact-check feeds share with them."""

from server.ratings.lookup import rate

__all__ = ["rate"]
