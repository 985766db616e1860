"""The day's spending on X. It is kept in the database, so the cap holds across threads and processes."""

from datetime import UTC, datetime

from sqlalchemy import select, update

from server.collectors.faults import CapReached
from server.collectors.progress import Progress
from server.database.connection import db, insert_new, write_lock
from server.database.tables.collecting import Spending


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def spent_today() -> float:
    return (db.session.scalar(select(Spending.thousandths).filter_by(day=_today())) or 0) / 1000


class Ledger:
    """A request is charged at its highest possible price before it is sent, so a crash can only overcount."""

    def __init__(self, cap: float, state: Progress) -> None:
        self._cap = cap
        self._state = state  # its "spent" follows this piece of work alone
        self._day = _today()

    def reserve(self, amount: int) -> None:
        self._day = _today()
        if not self._add(amount, up_to=round(self._cap * 1000)):
            raise CapReached(
                f"Stopped at X's daily cap of ${self._cap:.2f}. "
                "It starts afresh at midnight UTC; FACTLIGHT_X_DAILY_CAP changes it."
            )

    def refund(self, amount: int) -> None:
        if amount:
            self._add(-amount)

    def _add(self, amount: int, up_to: int | None = None) -> bool:
        write_lock()
        insert_new(Spending, [{"day": self._day, "thousandths": 0}])
        total = Spending.thousandths + amount
        change = update(Spending).filter_by(day=self._day).values(thousandths=total).returning(Spending.day)
        added = db.session.scalar(change if up_to is None else change.where(total <= up_to)) is not None
        db.session.commit()
        self._state["spent"] = self._state.get("spent", 0) + (amount if added else 0)
        return added
