"""What an analyst needs to judge a badge, also a withdrawn one: the record, its stories and the reason."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from ml.accounts.credibility import assess, tally, why
from ml.schema.results import AccountResult
from server.checking.accounts import KnownAccount, known_accounts, stories_in_record
from server.database.connection import db
from server.database.tables.accounts import Account
from server.store import histories, tallies


class BadgeGrounds(NamedTuple):
    record: AccountResult  # as it would be without the dispute
    why: str
    withheld: bool


def badge_grounds(keys: Sequence[str]) -> list[BadgeGrounds]:
    known = known_accounts(keys)
    withheld = [key for key, account in known.items() if account.withheld]
    stored, seen = tallies.count(withheld), histories.seen_shares(withheld)
    found = []
    for key in keys:
        account = known.get(key, KnownAccount())
        counted = stored[key].plus(tally(seen.get(key, ()))) if account.withheld else account.tally
        record = assess(key, counted)
        record.handle, record.stories = account.handle, stories_in_record(key)
        reason = why(counted)
        found.append(BadgeGrounds(record, "" if reason in record.summary else reason, account.withheld))
    return found


def withdrawn(limit: int) -> list[str]:
    return list(
        db.session.scalars(select(Account.key).where(Account.withheld).order_by(Account.key).limit(limit))
    )
