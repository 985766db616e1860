"""Which accounts may be shown: the hidden, the vetted, and those not yet asked about."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, bindparam, select, update

from server.database.connection import chunks, db, upsert
from server.database.tables.accounts import Account
from server.database.tables.watch import WatchAccount
from server.store.accounts import erased
from server.store.keys import digest
from server.watch import state
from server.watch.events import Preference

HIDES = WatchAccount.hides_from_visitors | WatchAccount.opts_out
UNNAMED = "unnamed:"  # starts the key of an account that is counted, but may never be shown
_WITHHELD = select(Account.key).where(Account.key.in_(bindparam("keys")), Account.withheld)


def _matching(keys: Collection[str], which: ColumnElement[bool]) -> set[str]:
    if not keys:
        return set()
    digests = {digest(key): key for key in keys}
    query = select(WatchAccount.digest).where(which, WatchAccount.digest.in_(bindparam("digests")))
    scalars = db.session.connection().scalars
    return {digests[found] for chunk in chunks(digests) for found in scalars(query, {"digests": chunk})}


def hidden(keys: Collection[str]) -> set[str]:
    """Those that hide from logged-out visitors, opt out of recommendations, are withheld or were erased."""
    found = _matching(keys, HIDES) | erased(keys)
    for chunk in chunks(keys):
        found.update(db.session.connection().scalars(_WITHHELD, {"keys": chunk}))
    return found


def unvetted(keys: Collection[str]) -> set[str]:
    """Posts in Bluesky's stream do not say whether their author hides, so the profile has to be read."""
    from_bluesky = {key for key in keys if key.startswith("bluesky:")}
    never_shown = {key for key in keys if key.startswith(UNNAMED)}
    return never_shown | from_bluesky - _matching(from_bluesky, WatchAccount.vetted_until > 0)


def due_for_vetting(keys: Collection[str]) -> set[str]:
    from_bluesky = {key for key in keys if key.startswith("bluesky:")}
    return from_bluesky - _matching(from_bluesky, WatchAccount.vetted_until > state.corrected_time())


def note_preferences(preferences: Iterable[Preference]) -> None:
    """An account that asks for nothing gets no row."""
    execute = db.session.connection().execute
    for account, name, value in preferences:
        if value:
            row = upsert(WatchAccount).values({"digest": digest(account), name: True})
            execute(row.on_conflict_do_update(index_elements=["digest"], set_={name: True}))
        else:
            execute(update(WatchAccount).filter_by(digest=digest(account)).values({name: False}))


def note_vetted(keys: Collection[str], until: float) -> None:
    if keys:
        insert = upsert(WatchAccount).on_conflict_do_update(
            index_elements=["digest"], set_={"vetted_until": until}
        )
        db.session.execute(insert, [{"digest": digest(key), "vetted_until": until} for key in keys])
