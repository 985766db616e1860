"""The papers, evaluation, and building the shipped models. Serving imports none of this."""
