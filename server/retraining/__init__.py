"""Retrained models: their versions, and which one is served."""
