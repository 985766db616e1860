"""Published ratings of news sites."""
