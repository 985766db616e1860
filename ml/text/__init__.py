"""The shipped text model: how an article is written, as log-odds of being false."""
