"""Folding the rows of a batch that are copies, or make the same claim, into stories."""
