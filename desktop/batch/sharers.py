"""The accounts that shared a batch's rows: their records, what they spread, and when."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import orjson

from desktop.batch import schema
from desktop.batch.rows import Row
from desktop.batch.store import LISTED, Batch, listed
from desktop.remote.client import Client
from ml.schema.results import AccountResult

MAX_LISTED = 2_000
DRAWN = 10  # accounts, and stories
_LOOKUP = 500
_LINE = "coalesce(story, number)"  # ten copies of one story count once
_SHARES = "shares JOIN rows USING (number) WHERE NOT is_reply"  # a reply may be a correction


class Spreader(AccountResult):
    """An account's record, with how many of this batch's stories it shared."""

    flagged_here: int
    stories_here: int


class Network(NamedTuple):
    """The top spreaders and the flagged stories that they shared."""

    accounts: Sequence[Spreader] = ()
    stories: Sequence[Row] = ()
    links: Sequence[tuple[str, int]] = ()  # an account and a story's number


class TimedPost(NamedTuple):
    at: float
    account: AccountResult


def refresh_records(batch: Batch, client: Client) -> None:
    """A result leaves its own story out of a sharer's record, so the whole record is asked for."""
    while stale := [
        key for (key,) in batch.read(f"SELECT account FROM accounts WHERE stale LIMIT {_LOOKUP}")
    ]:
        records = [record for record in client.accounts(stale) if not record.error]
        with batch.changing() as (database, changed):
            database.executemany(
                "UPDATE accounts SET badge = ?, record = ? WHERE account = ?",
                [(r.badge, r.model_dump_json(include=schema.RECORD_FIELDS), r.account) for r in records],
            )
            database.execute(f"UPDATE accounts SET stale = 0 WHERE account IN {LISTED}", [listed(stale)])
            query = f"""SELECT number, ({schema.POOR_SHARERS.format("rows.number")}) AS poor FROM rows
                WHERE number IN (SELECT number FROM shares WHERE account IN {LISTED})
                AND poor != not_credible"""
            recounted = database.execute(query, [listed(stale)]).fetchall()
            changed.extend(batch.rows[number]._replace(not_credible=poor) for number, poor in recounted)


def spreaders(batch: Batch, numbers: Sequence[int] | None = None, most: int = MAX_LISTED) -> list[Spreader]:
    """The sharers of these rows, or of all, with repeat spreaders first."""
    theirs = f"SELECT account FROM shares WHERE NOT is_reply AND number IN {LISTED}"
    among = "" if numbers is None else f"AND account IN ({theirs})"
    query = f"""SELECT record, flagged, shared FROM (
            SELECT account, count(DISTINCT CASE status WHEN 'likely_false' THEN {_LINE} END) AS flagged,
                count(DISTINCT {_LINE}) AS shared
            FROM {_SHARES} {among} GROUP BY account
        ) JOIN accounts USING (account)
        ORDER BY flagged DESC, badge != 'not_credible', shared DESC, account LIMIT {most}"""
    return [
        Spreader(**orjson.loads(record), flagged_here=flagged, stories_here=shared)
        for record, flagged, shared in batch.read(query, [] if numbers is None else [listed(numbers)])
    ]


def network_of(batch: Batch) -> Network:
    with batch.held():
        accounts = [account for account in spreaders(batch, most=DRAWN) if account.flagged_here]
        query = f"""SELECT DISTINCT account, {_LINE} FROM {_SHARES}
            AND status = 'likely_false' AND account IN {LISTED}"""
        links = batch.read(query, [listed(account.account for account in accounts)])
        drawn = [number for number, _ in Counter(number for _, number in links).most_common(DRAWN)]
        lines = [batch.stories.line(number) if number < 0 else batch.rows[number] for number in drawn]
    places = {account.account: place for place, account in enumerate(accounts)}
    links = [link for link in links if link[1] in drawn]

    def middle(line: Row) -> float:
        """A story stands opposite its accounts, so that few lines cross."""
        theirs = [places[account] for account, number in links if number == line.number]
        return sum(theirs) / len(theirs)

    return Network(accounts, sorted(lines, key=middle), links)


def posts(batch: Batch, numbers: Sequence[int], most: int = 200) -> list[TimedPost]:
    """The earliest timed posts of these rows. One that two rows share comes once."""
    query = f"""SELECT DISTINCT at, record FROM shares JOIN accounts USING (account)
        WHERE at IS NOT NULL AND NOT is_reply AND number IN {LISTED} ORDER BY at LIMIT {most}"""
    found = batch.read(query, [listed(numbers)])
    return [TimedPost(at, AccountResult.model_validate_json(record)) for at, record in found]
