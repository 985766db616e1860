"""Timings. `python -m benchmarks CORPORA` runs them all."""
