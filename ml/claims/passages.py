"""Cutting a message into the sentences and passages that the models read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from ml.inputs.sentences import split_sentences

PASSAGE_CHARS = 420  # about what the entailment model reads of a text
_FRAGMENT_CHARS = 45  # a shorter line with no full stop is part of a sentence, as in a meme or a screenshot

_LINK = re.compile(r"(?:https?://|www\.|pic\.twitter\.com/)\S+")
_TAG = re.compile(r"[#@](\w+)")
_TAG_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")
_DECORATION = re.compile(r"[*~•\u2190-\u21ff\u2500-\u2bff\ufe0f\U0001f000-\U0001faff]+")
_SENTENCE_END = re.compile(r"[.!?…:。！？؟।][\"”’»)]*$")
_QUESTION = re.compile(r"[?？؟]\W*$")
_FEWEST_CAPITALS = 12


def readable(text: str) -> str:
    """As the models read best: no links or emoji, #HashTags spelled out, and no lines in capitals."""
    text = _TAG.sub(lambda tag: " " + _TAG_BREAK.sub(" ", tag[1]), _LINK.sub("\n", text))
    lines = (" ".join(line.split()) for line in _DECORATION.sub(" ", text).splitlines())
    return "\n".join(filter(None, lines))


def one_line(text: str) -> str:
    return _without_shouting(readable(text).replace("\n", " "))


def sentences_of(text: str, language: str | None = None) -> list[str]:
    """Readable, and none longer than a passage."""
    pieces = (piece for piece in split_sentences(readable(text), language) if any(map(str.isalnum, piece)))
    return [
        part
        for sentence in _without_fragments(pieces)
        for part in (wrap(sentence, PASSAGE_CHARS) if len(sentence) > PASSAGE_CHARS else [sentence])
    ]


def passages_of(sentences: Sequence[str]) -> list[range]:
    """Runs of sentences that together cover the text."""
    runs, start, size = [], 0, 0
    for place, sentence in enumerate(sentences):
        if size and size + len(sentence) > PASSAGE_CHARS:
            runs.append(range(start, place))
            start, size = place, 0
        size += len(sentence)
    return [*runs, range(start, len(sentences))] if sentences else []


def passage_around(sentences: Sequence[str], run: range) -> range:
    """These sentences, with as many neighbours as fit. What follows comes first: it may take them back."""
    start, stop = run.start, run.stop
    room = PASSAGE_CHARS - sum(len(sentences[place]) for place in run)
    while True:
        before = start, stop
        if stop < len(sentences) and len(sentences[stop]) <= room:
            room, stop = room - len(sentences[stop]), stop + 1
        if start > 0 and len(sentences[start - 1]) <= room:
            room, start = room - len(sentences[start - 1]), start - 1
        if (start, stop) == before:
            return range(start, stop)


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence))


def joined(sentences: Iterable[str]) -> str:
    """A headline gets a full stop, so that it does not run into the next sentence."""
    *leading, last = sentences
    return " ".join([*(line if _SENTENCE_END.search(line) else f"{line}." for line in leading), last])


def _without_fragments(pieces: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for piece in pieces:
        # A short line above a whole sentence is a sender's name or a heading.
        if held and len(piece) > _FRAGMENT_CHARS and piece[0].isupper() and not piece.isupper():
            yield _without_shouting(" ".join(held))
            held = []
        held.append(piece.replace("\n", " "))
        if len(piece) > _FRAGMENT_CHARS or _SENTENCE_END.search(piece):
            yield _without_shouting(" ".join(held))
            held = []
    if held:
        yield _without_shouting(" ".join(held))


def _without_shouting(text: str) -> str:
    capitals = sum(map(str.isupper, text))
    return text.capitalize() if capitals >= max(_FEWEST_CAPITALS, sum(map(str.islower, text))) else text
