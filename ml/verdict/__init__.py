"""From evidence to a verdict: the signals that weigh it, and the rules that decide."""
