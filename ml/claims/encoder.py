"""Replaced by ml.claims.models."""

from ml.claims.models.sources import probe

download = None
__all__ = ["download", "probe"]
