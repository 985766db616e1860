"""Published fact-checks: reading their files, their ratings and their publishers."""
