"""Pydantic's messages, in words that a user can act on."""

import re

from pydantic import ValidationError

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


def describe(error: ValidationError) -> str:
    """The first few faults as one line that names each field, without echoing the input."""
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, f["loc"])), in_plain_words(f["msg"])])) for f in faults
    )
