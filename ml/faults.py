"""Pydantic's messages, in words that a user can act on."""

import re

_TOO_MANY = re.compile(r"(\w+) should have at (most|least) (\d+) items? after validation, not (\w+)")


def in_plain_words(message: str) -> str:
    """Pydantic calls a text that has passed a validator a "Value", and its characters "items"."""
    if found := _TOO_MANY.fullmatch(message):
        kind, bound, limit, actual = found.groups()
        if (bound, limit) == ("least", "1"):
            return "It must not be empty"
        has = f", and it has {int(actual):,}" if actual.isdecimal() else ""
        return f"It may have at {bound} {int(limit):,} {'characters' if kind == 'Value' else 'items'}{has}"
    return message.removeprefix("Value error, ")
