"""Published fact-checks: reading them, and finding those about a headline or a post."""
