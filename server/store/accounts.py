"""Storing accounts' profiles and handles, and erasing an account for good."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, func, select, update

from ml.accounts.engagements import Profile, account_key, timestamp
from ml.schema.inputs import AccountInput
from server.database.connection import chunks, db, insert_new, upsert, write_lock
from server.database.tables.accounts import Account, ErasedAccount, Handle, SeenLink
from server.store.keys import digest

PROFILE_COLUMNS = [getattr(Account, name) for name in Profile._fields]
_DESCRIBED = ("handle", "created_at", *Profile._fields)


def alias(platform: str, handle: str) -> str:
    return f"{platform}:{handle.removeprefix('@').lower()}"


def erased(keys: Collection[str]) -> set[str]:
    if db.session.scalar(select(ErasedAccount.digest).limit(1)) is None:
        return set()
    digests = {digest(key): key for key in keys}
    return {
        digests[found]
        for chunk in chunks(digests)
        for found in db.session.scalars(select(ErasedAccount.digest).where(ErasedAccount.digest.in_(chunk)))
    }


def save_accounts(accounts: Sequence[AccountInput], seen_at: float) -> None:
    """Add or update profiles; a value that is absent now keeps the one stored before."""
    write_lock()
    by_key = {account_key(a.platform, a.id): a for a in accounts}
    for key in erased(by_key):
        del by_key[key]
    if not by_key:
        return
    insert = upsert(Account)
    newest = {name: func.coalesce(insert.excluded[name], getattr(Account, name)) for name in _DESCRIBED}
    db.session.execute(
        insert.on_conflict_do_update(index_elements=["key"], set_=newest),
        [
            a.model_dump(include=set(_DESCRIBED)) | {"key": key, "created_at": timestamp(a.created_at)}
            for key, a in by_key.items()
        ],
    )
    sightings = [
        {"alias": alias(a.platform, a.handle), "account": key, "seen_at": seen_at}
        for key, a in by_key.items()
        if a.handle
    ]
    if sightings:
        db.session.execute(
            upsert(Handle).on_conflict_do_update(
                index_elements=["alias", "account"], set_={"seen_at": seen_at}, where=Handle.seen_at < seen_at
            ),
            sightings,
        )


def mark_feed_read(key: str) -> None:
    """The account's own recent posts are stored, so what searches found of it is no longer all we know."""
    write_lock()
    db.session.execute(update(Account).where(Account.key == key).values(feed_read=True, stale=True))


def erase(key: str) -> None:
    """Its handles, engagements and learned values go with the row."""
    write_lock()
    insert_new(ErasedAccount, [{"digest": digest(key)}])
    db.session.execute(delete(Account).where(Account.key == key))
    db.session.execute(delete(SeenLink).where(SeenLink.account == key))
