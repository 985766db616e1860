"""Fitting the small classifiers that stand on the claim models."""
