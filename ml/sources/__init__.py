"""Published ratings of news sites, and what they add to a verdict."""

from ml.sources.term import source_term

__all__ = ["source_term"]
