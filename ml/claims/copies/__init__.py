"""Copies of a story: finding the original, and saying how the two differ."""

from ml.claims.copies.minhash import SOUGHT_MARKS, marks

__all__ = ["SOUGHT_MARKS", "marks"]
