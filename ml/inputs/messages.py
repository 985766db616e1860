"""A message as people paste it: its links, its own words, and the lines that only pass it on."""

import re
from collections.abc import Iterator

from ml.inputs.unspaced_scripts import word_count

ARTICLE_WORDS = 100  # from here on a text is an article, and a link at its edge is its own
_HEADED_ARTICLE_WORDS = 25
_FEWEST_CLAIM_WORDS = 3
_LONGEST_COVERING_LINE = 120
_LONGEST_HEADLINE = 200

# "Bit.ly/x" is a link, and "Node.js/React" is not.
_BARE_HOST = (
    r"(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}|(?i:(?:[a-z0-9-]{1,63}\.){1,8}(?:com|org|net|info|ly|uk))"
)
_EMOJI = r"\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_LINK = re.compile(
    rf"(?:(?i:https?://|(?<![\w.@/-])www\.)|(?<![\w.@/-])(?:{_BARE_HOST})/(?=\w))"
    rf"""(?:(?![,;]https?://)[^\s<>"“”«»\[\]`。，！？\u200b\u200e\u200f\ufeff{_EMOJI}])+"""
)
_POINTS_TO_A_LINK = re.compile(
    r"(?i)\W*(?:(?:source|link|url|from|via|here|at|on|this|the|was|original(?:ly)?|first|published|appeared"
    r"|read|more|full|story|article)\b\W*)*"
)
# What mail and chat programs put around a message, and greetings with their names.
_ENVELOPE = re.compile(
    r"(?i:(?:from|to|cc): .*@.*|(?:date|sent): .*\d:\d\d(?: ?[ap]m)?(?: \S+)?|sent from my \w+)$"
    r"|(?i:hi|hey|hello|dear|thanks|cheers),? [A-Z][a-z]+(?:[,!]|$)"
)
# WhatsApp's own label, in its most used languages.
FORWARDED_LABEL = re.compile(
    r"(?i)[\W_]*(?:forwarded(?: many times)?|reenviado(?: muchas veces)?|encaminhada(?: com frequ[êe]ncia)?"
    r"|reencaminhada(?: muitas vezes)?|transf[ée]r[ée](?: de nombreuses fois| plusieurs fois)?"
    r"|(?:h[äa]ufig )?weitergeleitet|inoltrato(?: molte volte)?|diteruskan(?: berkali-kali)?"
    r"|przekazan[aeo](?: wiele razy)?|(?:कई बार )?फ\S{1,3}रवर्ड किया गया|пересланное сообщение)[\W_]*"
)
_WORD = re.compile(r"[^\W_]+")
_CLAUSE_END = re.compile(r"(?<=[?!:.])\s+(?=\S)")


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


# Words that say nothing of any story. A line made of them alone only passes one on.
_COVERING_WORDS = _words(
    """a about actually again all am an and any anybody anyone are article as at aunt auntie be been begin
    believe below boss breaking bro brother but by came can chat check checked checking claim colleague
    come confirm could cousin crazy d dad daughter dear did do does everyone everywhere fact facebook
    family father find following for forward forwarded found friend friends from fw fwd fyi getting
    going good got gran grandma grandpa group guys has have hear heard hello help here hey hi how
    husband i if important in instagram is it just keep keeps know legit link ll look lol m mail many me
    message might mom morning mother much mum my neighbor neighbour news night of omg on one online or
    our out pass please pls plz post posted re read real really received right round around s saw see
    seen send sending sent share shared sharing should sister so some somebody someone son source story
    subject sure telegram tell thank thanks that the there think this thoughts thx tiktok times to today true
    truth twitter u uncle urgent us ve verify via viral was we what whatsapp whether wife wondering
    worried would wow yesterday you your"""
)
# "Fake news?" passes a story on. "Fake news!" takes a side, which whoever reads the claim must see.
_DOUBTING_WORDS = _words("bs cant fake false hoax no not rubbish scam t")
_MID_SENTENCE = _words("a an and are as at be by for from in is it of on that the there to was we")


def is_short(title: str, text: str) -> bool:
    """As a post or a forwarded message is."""
    return len(title.split()) + len(text.split(maxsplit=ARTICLE_WORDS)) < ARTICLE_WORDS


def _only_forwards(line: str) -> bool:
    if len(line) > _LONGEST_COVERING_LINE:
        return False
    if FORWARDED_LABEL.fullmatch(line):
        return True
    envelope = _ENVELOPE.match(line)
    words = _words(line[envelope.end() :] if envelope else line)
    if "?" in line:
        return words - _COVERING_WORDS <= _DOUBTING_WORDS
    return words <= _COVERING_WORDS and not (words and words <= _MID_SENTENCE)


def _ends_a_wrapped_sentence(above: str, line: str) -> bool:
    return above.rstrip()[-1:].isalnum() and line[:1].islower() and line.rstrip().endswith(".")


def without_covering_lines(text: str) -> str:
    """The message less "Is this true?", "Forwarded many times" and their like, at either end."""
    lines = text.strip().splitlines()
    own = [at for at, line in enumerate(lines) if not _only_forwards(line)]
    if not own:
        return ""
    end = own[-1] + 1
    end += end < len(lines) and _ends_a_wrapped_sentence(lines[end - 1], lines[end])
    text = "\n".join(lines[own[0] : end]).strip()
    opening, *rest = _CLAUSE_END.split(text, maxsplit=1)
    return rest[0] if rest and opening[-1] in "?:" and _only_forwards(opening) else text


def _trimmed(link: re.Match[str]) -> str:
    """Without the sentence's punctuation, or the mark that closes a chat's _italics_."""
    before = link.string[link.start() - 1 : link.start()]
    return link[0].rstrip(".,;:!?'’*…" + before * (before in "_~") + ("" if "(" in link[0] else ")"))


def links_in(text: str) -> list[str]:
    return [_trimmed(link) for link in _LINK.finditer(text)]


def without_links(text: str) -> str:
    return _LINK.sub(lambda link: link[0].removeprefix(_trimmed(link)), text)


def claim_in(text: str) -> str:
    """A message's own words, or nothing where they are too few to say anything."""
    words = without_covering_lines(without_links(text))
    return words if word_count(words[:1000]) >= _FEWEST_CLAIM_WORDS else ""


def message_rows(text: str) -> Iterator[dict[str, str]]:
    """A row for its words and one for each link. Where there are several, `part` tells them apart."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    text = without_covering_lines(text) or text
    own, article = _own_link(text)
    links = [link for link in dict.fromkeys(links_in(article)) if link != own]
    words = _with_title(article if own or _is_article(article) or not links else claim_in(article))
    if own:
        words["url"] = own
    if words["text"]:
        part = "The article's text" if own or _is_article(article) else "The message's words"
        yield words | ({"part": part} if links else {})
    for number, link in enumerate(links, 1):
        part = "The link in it" if len(links) == 1 else f"Link {number} of {len(links)}"
        yield {"url": link} | ({"part": part} if words["text"] else {})


def _is_article(text: str, words: int = ARTICLE_WORDS) -> bool:
    return len(text.split(maxsplit=words)) >= words


def _own_link(text: str) -> tuple[str | None, str]:
    """The link that stands alone above an article, under its headline or below it, and the rest."""
    (first, _, below), (above, _, last) = text.partition("\n"), text.rpartition("\n")
    second, _, body = below.strip().partition("\n")
    headed = _HEADED_ARTICLE_WORDS if "title" in _with_title(below.strip()) else ARTICLE_WORDS
    places = [(first, below.strip(), headed), (last, above.strip(), ARTICLE_WORDS)]
    if "title" in _with_title(f"{first}\n{body}"):
        places.append((second, f"{first}\n{body}", ARTICLE_WORDS))
    for line, rest, words in places:
        links = links_in(line)
        if len(links) == 1 and _POINTS_TO_A_LINK.fullmatch(without_links(line)) and _is_article(rest, words):
            return links[0], rest
    return None, text


def _with_title(text: str) -> dict[str, str]:
    """A short first line that is no sentence is the headline."""
    first, _, rest = text.partition("\n")
    wrapped = rest[:1].islower() or (rest[:1] != "\n" and max(map(len, rest.split("\n"))) <= 100)
    if rest and len(first) <= _LONGEST_HEADLINE and not first.rstrip().endswith((".", ",")) and not wrapped:
        return {"title": first.strip(), "text": rest.strip()}
    return {"text": text}
