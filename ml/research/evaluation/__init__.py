"""Measuring recipes on corpora without leaks: splits, views, metrics and the report."""
