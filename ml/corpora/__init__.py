"""Corpus folders, which can be checked, imported and evaluated on."""
