"""Evidence from the accounts that share a story: their posts, records and badges."""
