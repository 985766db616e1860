"""Real claims with one change each, after which a text no longer repeats its claim."""

import random
import re
from collections.abc import Iterator, Sequence

from ml.claims.factchecks.published import Published
from ml.claims.passages import one_line
from ml.claims.words import terms
from ml.research.claims.data import Pair

_NAME = re.compile(r"\b(?<!^)[A-Z][a-zà-ÿ]{2,}(?: [A-Z][a-zà-ÿ]+)*|^[A-Z][a-z]+ [A-Z][a-z]+")
_NUMBER = re.compile(r"(?<![\w-])\d+")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|has(?= been)|have(?= been)|will|can)\b(?! not| no\b)")
_EVERY = re.compile(r"\b(?:all|every|most|only|entire)(?: of)?(?: (?:its|the|their))? ")
_TAIL = re.compile(r" (?:because|after|for|to|by|with|from|due|in|while|during|as)\b")


def altered(checks: Sequence[Published]) -> Iterator[tuple[str, Pair]]:
    """Claims with one change each, and the kind of change."""
    chance = random.Random(0)
    claims = [one_line(check.statement) for check in checks]
    names = [name for claim in claims for name in _NAME.findall(claim)]
    for check, claim in zip(checks, claims, strict=True):
        changes = {
            "another name": _replaced(claim, _NAME, chance.choice(names), chance),
            "another number": _NUMBER.sub(lambda old: str(int(old[0]) + chance.randint(2, 9)), claim, 1),
            "negated": _AUXILIARY.sub(r"\g<0> not", claim, 1),
            "fewer": _EVERY.sub(chance.choice(("", "some ")), claim, 1),
            "cut short": _without_tail(claim),
        }
        for kind, text in changes.items():
            if text != claim:
                yield kind, Pair(text, check, "denies" if kind == "negated" else "mentions", "en")


def _replaced(text: str, pattern: re.Pattern[str], new: str, chance: random.Random) -> str:
    if not (found := list(pattern.finditer(text))):
        return text
    old = chance.choice(found)
    return text[: old.start()] + new + text[old.end() :] if not set(terms(new)) & set(terms(text)) else text


def _without_tail(claim: str) -> str:
    """Leaves out a good part of what is claimed, and not merely its date."""
    for cut in reversed(list(_TAIL.finditer(claim))):
        head, tail = claim[: cut.start()], claim[cut.start() :]
        if (
            len(terms(head)) >= 3
            and len(terms(tail)) >= max(len(terms(head)) / 2, 2)
            and not _NUMBER.search(tail)
        ):
            return f"{head.rstrip(',')}."
    return claim
