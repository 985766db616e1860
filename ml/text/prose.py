"""An article as the sentences that its author wrote, the same however the text was copied."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from ml.inputs.normalise import INVISIBLE, normalise
from ml.text.furniture import is_furniture, is_plea, without_comments
from ml.text.names import mask_names

MAX_READ_TOKENS = 2_000  # reading further changes almost no verdict
_MAX_READ_CHARS, _MAX_TITLE_CHARS = 30_000, 1_000

_DISGUISE = re.compile(rf"[&{INVISIBLE}](?:(?<!&)|(?:amp;)?#?\w{{1,8}};)")
_ABBREVIATIONS = (
    "[a-z]",
    "mr|ms|dr|st|jr|sr|lt|no|vs",
    "mrs|sen|rep|gov|gen|col|sgt|rev|inc|jan|feb|aug|oct|nov|dec",
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{words})\.)" for words in _ABBREVIATIONS)
# A line break ends a sentence only before a capital or a blank line, so wrapped text reads the same.
_SENTENCE_END = re.compile(
    rf"[.!?\n](?:(?<=\n)(?=[ \t\r]{{0,9}}\n|[A-Z])|(?<!\n){_NOT_ABBREVIATED}[\"'”’)]{{0,3}}"
    r"(?=\s{1,9}[\"'“‘(]?[A-Z0-9]|[A-Z][a-z]))"
)
_DATELINE = re.compile(r"[\w. /]{0,50}\([\w. ]{2,25}\) ?- |(?:[a-z.]+ ){1,3}- |\((?:ap|cnn|reuters)\) ?")
_TOKEN, _NUMBER = re.compile(r"[a-z]+|[0.!?:;()$%-]"), re.compile("[0-9][0-9]*")
# A fact-check repeats what it refutes. Such a sentence is in another's voice, as in "the post claims that".
_CLAIMANTS = frozenset(
    "post posts video videos meme tweet tweets message caption theory theories theorists rumor rumors rumour "  # noqa: SIM905
    "rumours myth hoax users".split()
)
_CLAIMING = frozenset(
    "claims claim claimed claiming says say said alleges allege alleged alleging reads holds".split()  # noqa: SIM905
)
# Lists of tags, menus and captions have few of these.
_GLUE = frozenset(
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
    headline = title[:_MAX_TITLE_CHARS].strip()
    lines: dict[str, Line] = {}
    room, plea_ends = MAX_READ_TOKENS, -1
    for at, (original, shown) in enumerate(chain([(headline, headline)], _sentences(text[:_MAX_READ_CHARS]))):
        plain = normalise(shown).lower()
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
    return not _CLAIMANTS.isdisjoint(tokens) and any(
        token in _CLAIMANTS and not _CLAIMING.isdisjoint(tokens[at + 1 : at + 4])
        for at, token in enumerate(tokens)
    )


def _is_sentence(tokens: list[str]) -> bool:
    if tokens[:8].count("0") >= 4:  # it opens with a timestamp
        return False
    glue = sum(map(_GLUE.__contains__, tokens))
    return glue >= (len(tokens) / 10 if tokens[-1] in ".!?" else max(len(tokens) / 4, 4))


def _sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence as it was typed, and as a browser shows it: without entities or invisible characters."""
    places, shifts = [0], [0]  # from each place in the shown text on, how far ahead the typed text is

    def reveal(disguise: re.Match[str]) -> str:
        shown = html.unescape(html.unescape(disguise[0])) if disguise[0][0] == "&" else ""
        shifts.append(shifts[-1] + len(disguise[0]) - len(shown))
        places.append(disguise.end() - shifts[-1])
        return shown

    shown = without_comments(_DISGUISE.sub(reveal, text))
    for span in pairwise([0, *(match.end() for match in _SENTENCE_END.finditer(shown)), len(shown)]):
        start, end = (at + shifts[bisect_right(places, at) - 1] for at in span)
        if original := text[start:end].strip():
            yield original, shown[span[0] : span[1]]
