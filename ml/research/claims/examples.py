"""Labelled pairs of a text and a claim: real ones, and invented ones for what the real ones lack."""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from ml.claims.factchecks.published import Published
from ml.claims.models.runtime import Models
from ml.claims.passages import one_line
from ml.claims.queries import CheckedText, query_of
from ml.claims.search import Checks, Query, entry_of
from ml.claims.stances import REMARK_CHARS
from ml.claims.text_index import Segment, TextIndex
from ml.claims.words import terms
from ml.inputs.language import detect_language
from ml.research.claims.data import ClaimData, Pair

_FRAMES = Path(__file__).with_name("frames.toml")
_REMARKS = Path(__file__).with_name("remarks.toml")
_NAME = re.compile(r"\b(?<!^)[A-Z][a-zà-ÿ]{2,}(?: [A-Z][a-zà-ÿ]+)*|^[A-Z][a-z]+ [A-Z][a-z]+")
_NUMBER = re.compile(r"(?<![\w-])\d+")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|has(?= been)|have(?= been)|will|can)\b(?! not| no\b)")
_EVERY = re.compile(r"\b(?:all|every|most|only|entire)(?: of)?(?: (?:its|the|their))? ")
_TAIL = re.compile(r" (?:because|after|for|to|by|with|from|due|in|while|during|as)\b")
_OPENING_CHARS = 220
_ADVICE = (
    "do not go outside", "stock up while you can", "call this number to register", "keep your children home",
    "click the link to apply", "be careful", "don't drink it", "warn your neighbours", "throw yours away",
    "send your details today", "take your savings out", "avoid the area", "act before it is too late",
    "check your cupboards", "never answer them", "buy our kit to stay safe", "wash everything twice",
)  # fmt: skip


def searchable(checks: Sequence[Published], models: Models) -> Checks:
    """A check's id is its place in `checks`."""
    index = TextIndex([Segment.of([entry_of(*numbered) for numbered in enumerate(checks)], models)])
    return Checks(index, lambda ids: {place: checks[place] for place in ids}, models)


def as_message(text: str) -> CheckedText:
    return CheckedText("", text, detect_language(text), is_message=True)


def query(text: str) -> Query:
    return query_of(as_message(text))._replace(is_screened=False)


def news_as_posts(data: ClaimData, count: int) -> list[str]:
    """Headlines and openings of sound news, a quarter of them not in English."""
    stories = [*data.news(english=True)[: count * 3 // 4], *data.news(english=False)[: count // 4]]
    return [
        s.title if number % 2 and s.title else s.text[:_OPENING_CHARS] for number, s in enumerate(stories)
    ]


def framed(data: ClaimData, each: int) -> Iterator[Pair]:
    """Real claims, and short posts that repeat them, inside words that deny, mention or repeat them."""
    chance, pairs = random.Random(0), data.pairs("checkthat2025")
    english = [Pair(c.statement, c, "repeats", "en") for c in data.own_checks() if c.publisher == "Snopes"]
    for language, by_stance in tomllib.loads(_FRAMES.read_text(encoding="utf-8")).items():
        own = [pair for pair in pairs if pair.language == language]
        own += english[:1_000] if language == "en" else []
        for stance, frames in by_stance.items():
            for frame in frames:
                for pair in chance.sample(own, each):
                    is_reworded = frame.startswith("{}") and len(pair.text) < 200 and chance.random() < 0.5
                    inner = one_line(pair.text if is_reworded else pair.check.statement).rstrip(".")
                    inner += "." if re.search(r"{} [A-Z¡]", frame) else ""
                    yield Pair(frame.format(inner), pair.check, stance, language)


def with_remarks(data: ClaimData, count: int) -> Iterator[Pair]:
    """Claims word for word, then a warning or a real post's last words. Else all additions would deny."""
    chance = random.Random(0)
    posts = [
        pair for pair in [*data.pairs("factgpt"), *data.pairs("checkthat2025")] if pair.stance == "repeats"
    ]
    endings = [(sentences[-1], post) for post in posts if len(sentences := query(post.text).sentences) > 1]
    for ending, post in [pair for pair in endings if len(pair[0]) < 90][: count // 2]:
        yield post._replace(text=f"{one_line(post.check.statement).rstrip('.')}. {ending}")
    false = (check for check in data.own_checks() if check.ruling == "false" and len(check.claim) < 110)
    for check in islice(false, count // 2):
        advice, claim = chance.choice(_ADVICE), one_line(check.statement).rstrip(".")
        text = f"{claim}. {advice.capitalize()}." if chance.random() < 0.7 else f"{claim}, {advice}"
        yield Pair(text, check, "repeats", "en")


def remarks(data: ClaimData) -> dict[str, bool]:
    """Short sentences, and whether each disowns a claim. None in a post that spreads one does."""
    posts = [*data.pairs("checkthat2025")[:2_400], *data.pairs("factgpt")]
    spreading = (query(post.text).sentences for post in posts if post.stance == "repeats")
    labels = {s: False for sentences in spreading for s in sentences if len(s) <= REMARK_CHARS}
    for by_stance in tomllib.loads(_FRAMES.read_text(encoding="utf-8")).values():
        for stance in ("repeats", "denies"):
            endings = (re.fullmatch(r"{} ([^?#].+)", frame) for frame in by_stance.get(stance, ()))
            labels |= {ending[1]: stance == "denies" for ending in endings if ending}
    return labels | dict.fromkeys(written("disowning"), True) | dict.fromkeys(written("other"), False)


def written(kind: Literal["disowning", "other", "everyday"]) -> list[str]:
    return list(tomllib.loads(_REMARKS.read_text(encoding="utf-8"))[kind])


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
