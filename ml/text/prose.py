"""An article as the sentences that its author wrote, without the page furniture around them."""

import re
from dataclasses import dataclass

from ml.text.names import mask_names
from ml.text.normalise import normalise

MAX_READ_CHARS = 12_000  # about 2,000 words; reading further changes almost no verdict
_LONGEST_FURNITURE = 320

_ABBREVIATIONS = (
    "[A-Z] Mr Ms Dr St Jr Sr Lt No vs Mrs Sen Rep Gov Gen Col Sgt Rev Inc Jan Feb Aug Oct Nov Dec"
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS.split())
# A line break ends a sentence only before a capital or a blank line, so wrapped text reads the same.
_SENTENCE_END = re.compile(
    rf"[.!?\n](?:(?<=\n)(?=[ \t\r]{{0,9}}\n|[A-Z])|(?<!\n){_NOT_ABBREVIATED}[\"'”’)]{{0,3}}"
    r"(?=\s{1,9}[\"'“‘(]?[A-Z0-9]|[A-Z][a-z]))"
)
# Searched in lower-case text that starts with a space; the fixed first character keeps the search fast.
_FURNITURE = re.compile(
    r"[ (/](?:uses? (?:of )?cookies|(?:accept|reject|manage|essential|all) cookies|©"
    r"|cookie (?:polic|setting|notice|pref)|privacy (?:policy|notice|settings)|terms of (?:use|service)"
    r"|all rights reserved|by (?:clicking|continuing to (?:use|browse))|(?:click|tap) here"
    r"|sign up (?:for (?:our|the)|here|now)|subscribe (?:to|now|here|today|for)|our (?:\w+ ){0,2}newsletter"
    r"|follow (?:us|him|her|me|bbc|@\w+) (?:\w+ ){0,2}(?:on|at) |share (?:this|it with|save|on )"
    r"|like this story|image (?:copyright|caption|source|via|credit)|media (?:caption|playback)|getty images"
    r"|ap photo|file photo|photo(?: credit|graph)?:|featured image|read (?:more|also|next)|continue reading"
    r"|continued? below|contributed (?:to this|reporting)|(?:reporting|editing) by|your feedback"
    r"|add your two cents|readers think|(?:views|opinions) expressed|originally (?:published|appeared)"
    r"|enable javascript|your (?:browser|inbox))"
)
_NAME = r"[A-Z][\w.-]*"
_BYLINE_OR_LABEL = re.compile(
    rf"(?:By|BY|Written by|Authored by) {_NAME}(?: (?:{_NAME}|and|for|-)){{1,9}}\.?$"
    r"|(?i:advertisement|related|sources?|watch|also read|copyright)(?::|$| \d)"
)
_DATELINE = re.compile(
    r"(?:[A-Z][\w. /]{0,50})?\([A-Z][\w. ]{1,24}\) ?- |[A-Z][A-Z.]{2,}(?: [A-Z][\w.]*){0,4} - "
    r"|\((?:AP|CNN|Reuters)\) ?"
)


@dataclass(frozen=True, slots=True)
class Line:
    original: str  # exactly as it stands in the title or the text
    plain: str  # normalised, with names masked


def read_prose(title: str, text: str) -> list[Line]:
    """The headline, then each sentence once."""
    lines: dict[str, Line] = {}
    for original in [title[:1000].strip(), *split_sentences(text[:MAX_READ_CHARS])]:
        plain = normalise(original)
        if len(lines) < 4 and (dateline := _DATELINE.match(plain)):
            plain = plain[dateline.end() :].lstrip("- ")
        if plain and not _is_furniture(plain):
            lines.setdefault(plain.lower().rstrip("."), Line(original, mask_names(plain)))
    return list(lines.values())


def split_sentences(text: str) -> list[str]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    pieces = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def _is_furniture(plain: str) -> bool:
    if len(plain) > _LONGEST_FURNITURE:
        return False
    return bool(_FURNITURE.search(" " + plain.lower()) or _BYLINE_OR_LABEL.match(plain))
