"""Optimistic locking: an action names the state that it expects, so a late one changes nothing."""

from ml.support.errors import InputError


class Outdated(InputError):
    """What the caller saw is no longer so."""


def require_state(what: str, actual: str, expected: str | None) -> None:
    """Call it under the write lock. A caller who expects nothing is never refused."""
    if expected is not None and expected != actual:
        raise Outdated(f'{what} is now "{actual}", not "{expected}", so nothing was changed.')
