"""Replayed and simulated streams of shared stories, for fitting and measuring the sharers' links."""
