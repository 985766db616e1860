"""Rebuilding the shipped text model from the corpora. Serving imports none of this."""
