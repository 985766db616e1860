"""Finds who shared a link, and what an account has shared, on the social platforms."""
