"""An article as the sentences that its author wrote, without the page furniture around them."""

import re
from dataclasses import dataclass

from ml.text.normalise import normalise

MAX_READ_CHARS = 12_000  # about 2,000 words; reading further changes almost no verdict
_LONGEST_FURNITURE = 320

_ABBREVIATIONS = (
    "Mr Ms Dr St Jr Sr Lt Mt No vs Mrs Sen Rep Gov Gen Col Sgt Rev Inc Jan Feb Aug Oct Nov Dec Prof Sept"
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in [*_ABBREVIATIONS.split(), "[A-Z]"])
# A line break ends a sentence only before a capital or a blank line, so wrapped text reads the same.
_SENTENCE_END = re.compile(
    rf"[.!?]{_NOT_ABBREVIATED}[\"'”’)]{{0,3}}(?=\s{{1,9}}[\"'“‘(]?[A-Z0-9]|[A-Z][a-z])|\n(?=[ \t\r]{{0,9}}\n|[A-Z])"
)
_FURNITURE = re.compile(
    r"\b(?:uses? (?:of )?cookies|(?:accept|reject|manage|essential|all) cookies|cookie (?:polic|setting|notice|pref)"
    r"|privacy (?:policy|notice|settings)|terms of (?:use|service)|all rights reserved|by (?:clicking|continuing to)"
    r"|(?:click|tap) here|sign up (?:for|to|here|now)|subscribe (?:to|now|here|today|for)|our (?:\w+ ){0,2}newsletter"
    r"|follow (?:us|him|her|me|bbc|@\w+) (?:\w+ ){0,2}(?:on|at)|share (?:this|it with|save|on)|like this story"
    r"|image (?:copyright|caption|source|via|credit)|media (?:caption|playback)|getty images|ap photo|file photo"
    r"|photo(?: credit|graph)?:|featured image|read (?:more|also|next)|continue reading|continued? below"
    r"|contributed (?:to this|reporting)|(?:reporting|editing) by|your feedback|add your two cents|readers think"
    r"|views (?:and opinions )?expressed|opinions expressed|originally (?:published|appeared)|enable javascript"
    r"|your (?:browser|inbox))|^(?:advertisement|related|source|sources|watch|also read|copyright)(?::|$| \d)|©"
)
_NAME = r"[A-Z][\w.-]*"
_BYLINE = re.compile(rf"(?:By|BY|Written by|Authored by) {_NAME}(?: (?:{_NAME}|and|for|-)){{1,9}}\.?$")
_DATELINE = re.compile(
    r"(?:[A-Z][\w. /]{0,50})?\([A-Z][\w. ]{1,24}\) ?- |[A-Z][A-Z.]{2,}(?: [A-Z][\w.]*){0,4} - |\((?:AP|CNN|Reuters)\) ?"
)


@dataclass(frozen=True, slots=True)
class Line:
    original: str  # exactly as it stands in the title or the text
    plain: str  # normalised


def read_prose(title: str, text: str) -> list[Line]:
    """The headline, then each sentence once."""
    lines: dict[str, Line] = {}
    for original in [title[:1000].strip(), *split_sentences(text[:MAX_READ_CHARS])]:
        plain = normalise(original)
        if len(lines) < 4 and (dateline := _DATELINE.match(plain)):
            plain = plain[dateline.end() :].lstrip("- ")
        if plain and not _is_furniture(plain):
            lines.setdefault(plain.lower().rstrip("."), Line(original, plain))
    return list(lines.values())


def split_sentences(text: str) -> list[str]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    pieces = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def _is_furniture(plain: str) -> bool:
    return len(plain) < _LONGEST_FURNITURE and bool(_FURNITURE.search(plain.lower()) or _BYLINE.match(plain))
