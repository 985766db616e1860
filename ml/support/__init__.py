"""Errors, files, parallel work and metrics: helpers that know nothing of news."""
