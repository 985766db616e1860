"""Tokens and the browser keys made from them. Only digests are stored."""

from pathlib import Path
from secrets import token_urlsafe
from time import time
from typing import Literal, get_args

from sqlalchemy import delete, select

from ml.support.errors import InputError
from ml.support.files import replacing
from server.database.connection import db, write_lock
from server.database.tables.tokens import BrowserKey, Token
from server.store.keys import digest

Role = Literal["reader", "analyst", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
LIFETIMES = {"link": 24 * 3600, "session": 30 * 24 * 3600}

_LIVE = select(Token).where(Token.revoked_at.is_(None))


def create(role: Role, name: str) -> str:
    secret = f"fl_{token_urlsafe(32)}"
    db.session.add(Token(name=name, role=role, digest=digest(secret)))
    db.session.commit()
    return secret


def find(secret: str) -> Token | None:
    return db.session.scalar(_LIVE.filter_by(digest=digest(secret)))


def all_tokens() -> list[Token]:
    return list(db.session.scalars(select(Token).order_by(Token.id)))


def only_admin() -> int | None:
    """The id of the one admin token that is left, if there is no other."""
    ids = db.session.scalars(_LIVE.with_only_columns(Token.id).filter_by(role="admin").limit(2)).all()
    return ids[0] if len(ids) == 1 else None


def revoke(token_id: int, keep_an_admin: bool = False) -> None:
    """Whoever can run commands can also make a new token, so only the API has to keep an admin."""
    write_lock()
    if keep_an_admin and token_id == only_admin():
        raise InputError("This is the only admin token. Make another one first, or nobody could sign in.")
    token = db.session.get(Token, token_id)
    if token is None:
        raise InputError(f"There is no token {token_id}.")
    token.revoked_at = token.revoked_at or time()
    db.session.commit()


def owner(file: Path) -> Token:
    """The token in the owner's file; a missing or revoked one is replaced."""
    if file.exists() and (token := find(file.read_text(encoding="utf-8").strip())):
        return token
    secret = create("admin", "owner")
    with replacing(file, mode=0o600) as draft:
        draft.write_text(secret + "\n", encoding="utf-8")
    return owner(file)


def new_browser_key(token: Token, purpose: str, lifetime: int | None = None) -> str:
    secret = token_urlsafe(32)
    expires_at = time() + (lifetime or LIFETIMES[purpose])
    db.session.execute(delete(BrowserKey).where(BrowserKey.expires_at < time()))
    db.session.add(
        BrowserKey(digest=digest(secret), purpose=purpose, token_id=token.id, expires_at=expires_at)
    )
    db.session.commit()
    return secret


def find_by_browser_key(secret: str, purpose: str) -> Token | None:
    current = (
        BrowserKey.digest == digest(secret),
        BrowserKey.purpose == purpose,
        BrowserKey.expires_at > time(),
    )
    return db.session.scalar(_LIVE.join(BrowserKey).where(*current))


def was_revoked(session_secret: str) -> bool:
    revoked = select(Token.revoked_at).join(BrowserKey).where(BrowserKey.digest == digest(session_secret))
    return db.session.scalar(revoked) is not None


def spend_browser_key(secret: str, purpose: str) -> Token | None:
    """The key's token, this once."""
    write_lock()
    token = find_by_browser_key(secret, purpose)
    db.session.execute(delete(BrowserKey).filter_by(digest=digest(secret), purpose=purpose))
    db.session.commit()
    return token
