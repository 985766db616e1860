"""Who ruled, how and when, as a headline says it."""

from ml.claims.factchecks.dates import possible_days
from ml.claims.factchecks.ratings import in_a_word
from ml.schema.results import FactCheck

_PLAIN_RATINGS = ("misleading", "unproven", "outdated", "exaggerated")  # say more than "mixed"
_MONTHS = "January February March April May June July August September October November December"


def who_rated(check: FactCheck) -> str:
    """As in "Snopes rated false in May 2022"."""
    word, own = in_a_word(check.rating, check.ruling), (check.rating or "").lower()
    if word in (None, "mixed") and own in _PLAIN_RATINGS:
        word = own
    return f"{check.publisher or 'a fact-checker'} {f'rated {word}' if word else 'checked'}{_when(check)}"


def _when(check: FactCheck) -> str:
    """Only as exact as the check's own date is."""
    if not (days := possible_days(check.date)) or days[0].year != days[-1].year:
        return ""
    month = f"{_MONTHS.split()[days[0].month - 1]} " if days[0].month == days[-1].month else ""
    return f" in {month}{days[0].year}"
