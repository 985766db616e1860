"""What well-rated outlets report about a text's claims."""
