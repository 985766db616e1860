"""What an import learns from seeing all its checks: how they write dates, and what it could not read."""

from collections import Counter, defaultdict

from ml.claims.factchecks.dates import Order, is_ambiguous, iso_date, order_shown_by, possible_days
from ml.claims.factchecks.published import Published
from ml.claims.factchecks.ratings import is_number
from ml.schema.display import counted
from server.evidence.factchecks.mappings import current_mappings, publisher_key

_EXAMPLES = 5
_EXAMPLE_CHARS = 60


class Survey:
    """Show it every check with `accepts`, then pass each through `dated`."""

    def __init__(self, many_publishers: bool) -> None:
        self.count = 0
        self._many_publishers = many_publishers
        self._mappings = current_mappings()
        self._without_claim = self._unrated = 0
        self._ratings, self._ambiguous, self._undated = Counter[str](), Counter[str](), Counter[str]()
        self._orders: dict[str, set[Order]] = defaultdict(set)

    def accepts(self, check: Published) -> bool:
        if not check.claim:
            self._without_claim += 1
            return False
        self.count += 1
        if not check.rating:
            self._unrated += 1
        elif not self._mappings.is_understood(check):
            self._ratings[check.rating[:_EXAMPLE_CHARS]] += 1
        if order := order_shown_by(check.date):
            self._orders[self._writer(check)].add(order)
        return True

    def dated(self, check: Published) -> Published:
        """One date such as 25/11/2015 settles how the same writer means 03/04/2015."""
        if not check.date:
            return check
        orders = self._orders.get(self._writer(check), set()) if self._orders else set()
        day = iso_date(check.date, next(iter(orders)) if len(orders) == 1 else None) or ""
        if is_ambiguous(day):
            self._ambiguous[day] += 1
        elif not possible_days(day):
            self._undated[day] += 1
        return check._replace(date=day)

    def remarks(self) -> list[str]:
        remarks = []
        if self._ratings:
            scales = " A bare number is never guessed, since scales run both ways."
            remarks.append(
                f"Those without a known rating ({self._ratings.total():,}) are shown, but decide nothing: "
                f"{_examples(self._ratings)}.{scales if any(map(is_number, self._ratings)) else ''} "
                "Say what they mean with `factlight map-rating`, or on the Evidence page."
            )
        if self._unrated:
            remarks.append(f"Those with no rating at all ({self._unrated:,}) are only shown.")
        if self._ambiguous:
            remarks.append(
                f"Day and month are ambiguous in {counted(self._ambiguous.total(), 'date')}: "
                f"{_examples(self._ambiguous)}. Such a check is taken to be as old as it may be. "
                "Write dates as YYYY-MM-DD and import again."
            )
        if self._undated:
            remarks.append(
                f"Could not read {counted(self._undated.total(), 'date')}: {_examples(self._undated)}. "
                "Write dates as YYYY-MM-DD."
            )
        if self._without_claim:
            remarks.append(f"Left out {self._without_claim:,} without a claim.")
        return remarks

    def _writer(self, check: Published) -> str:
        return publisher_key(check.url, check.publisher) if self._many_publishers else ""


def _examples(counts: Counter[str]) -> str:
    named = [f"“{text}”" + (f" ({n:,})" if n > 1 else "") for text, n in counts.most_common(_EXAMPLES)]
    rest = len(counts) - len(named)
    return ", ".join(named) + (f" and {rest:,} more" if rest else "")
