"""Fitting the small classifiers that coverage ships, and the data that measures them."""
