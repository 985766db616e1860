"""Copies of a story: finding the original, and saying how the two differ."""
