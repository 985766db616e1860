"""Evidence from what a text says: the fact-checks of its claims, and the stories that it copies."""
