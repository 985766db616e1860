"""What others have published: site ratings and fact-checks."""
