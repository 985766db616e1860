"""Replaced by ml.claims.queries."""

from ml.claims.queries import CheckedText as Claimant

__all__ = ["Claimant"]
