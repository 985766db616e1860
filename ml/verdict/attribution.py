"""Who ruled, and how, as a headline says it."""

from ml.claims.factchecks.ratings import in_a_word
from ml.schema.results import FactCheck


def who_rated(check: FactCheck) -> str:
    word = in_a_word(check.rating)
    return f"{check.publisher or 'a fact-checker'} {f'rated {word}' if word else 'has checked'}"
