"""Fetching published lists and feeds, and keeping them fresh."""
