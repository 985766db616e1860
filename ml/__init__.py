"""Text in, numbers out: corpora, models, credibility, training and evaluation."""
