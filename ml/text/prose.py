"""An article as the sentences that its author wrote, the same however the text was copied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ml.inputs.normalise import normalise_each
from ml.inputs.sentences import split_sentences
from ml.text.furniture import is_furniture, is_plea, without_comments
from ml.text.names import mask_names

MAX_READ_TOKENS = 2_000  # reading further changes almost no verdict
_MAX_READ_CHARS, _MAX_TITLE_CHARS = 30_000, 1_000

_DATELINE = re.compile(r"[\w. /]{0,50}\([\w. ]{2,25}\) ?- |(?:[a-z.]+ ){1,3}- |\((?:ap|cnn|reuters)\) ?")
_TOKEN, _NUMBER = re.compile(r"[a-z]+|[0.!?:;()$%-]"), re.compile("[0-9][0-9]*")
# A fact-check repeats what it refutes. Such a sentence is in another's voice, as in "the post claims that".
_CLAIM_SOURCES = frozenset(
    "post posts video videos meme tweet tweets message caption theory theories theorists rumor rumors rumour "  # noqa: SIM905
    "rumours myth hoax users".split()
)
_CLAIMING = frozenset(
    "claims claim claimed claiming says say said alleges allege alleged alleging reads holds".split()  # noqa: SIM905
)
# Lists of tags, menus and captions have few of these.
_FUNCTION_WORDS = frozenset(
    "the a an of to in on for with by from at is are was were be been has have had will would "  # noqa: SIM905
    "can not that this it he she they we you i who what why how but so if as their our your his her its "
    "all do dont said".split()
)
_QUOTABLE_TOKENS, _PLEA_REACH = range(5, 120), 2


@dataclass(slots=True)
class Line:
    original: str  # exactly as it stands in the title or the text
    tokens: list[str]  # normalised, in lower case, with names masked
    is_prose: bool  # the headline or running text, and no part of a plea for support

    @property
    def quotable(self) -> bool:
        return self.is_prose and len(self.tokens) in _QUOTABLE_TOKENS


def read_prose(title: str, text: str) -> list[Line]:
    """The headline, then each sentence once, without page furniture or readers' comments."""
    sentences = [title[:_MAX_TITLE_CHARS].strip(), *split_sentences(without_comments(text[:_MAX_READ_CHARS]))]
    lines: dict[str, Line] = {}
    room, plea_ends = MAX_READ_TOKENS, -1
    for at, (original, cased) in enumerate(zip(sentences, normalise_each(sentences), strict=True)):
        plain = cased.lower()
        if len(lines) < 4 and (dateline := _DATELINE.match(plain)):
            plain = plain[dateline.end() :].lstrip("- ")
        tokens, key = tokens_of(plain)[:room], plain.rstrip(".")
        if is_plea(tokens):
            plea_ends = at + _PLEA_REACH
            for line in list(lines.values())[1:][-_PLEA_REACH:]:
                line.is_prose = False
        if tokens and key not in lines and not is_furniture(plain) and not _repeats_a_claim(tokens):
            lines[key] = Line(original, tokens, (at == 0 or _is_sentence(tokens)) and at > plea_ends)
            room -= len(tokens)
        if room == 0:
            break
    return list(lines.values())


def words_of_prose(lines: Sequence[Line]) -> int:
    """Lists, codes and pleas are read, but they show no style, so they make no text long enough to flag."""
    return sum(sum(map(str.isalnum, line.tokens)) for line in lines if line.is_prose)


def tokens_of(plain: str) -> list[str]:
    """The words and punctuation of normalised text in lower case. Every number is 0, so no year shows."""
    return mask_names(_TOKEN.findall(_NUMBER.sub("0", plain)))


def _repeats_a_claim(tokens: list[str]) -> bool:
    return not _CLAIM_SOURCES.isdisjoint(tokens) and any(
        token in _CLAIM_SOURCES and not _CLAIMING.isdisjoint(tokens[at + 1 : at + 4])
        for at, token in enumerate(tokens)
    )


def _is_sentence(tokens: list[str]) -> bool:
    if tokens[:8].count("0") >= 4:  # it opens with a timestamp
        return False
    function_words = sum(map(_FUNCTION_WORDS.__contains__, tokens))
    return function_words >= (len(tokens) / 10 if tokens[-1] in ".!?" else max(len(tokens) / 4, 4))
