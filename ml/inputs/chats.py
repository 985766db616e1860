"""Chats as WhatsApp and Telegram export or copy them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ml.inputs.messages import claim_in, links_in

_FORWARDED_WORDS = 25  # shorter messages are talk, unless the chat holds nothing else
_HAND_PICKED = 2  # so few messages were copied for what they say, however short
_DATE = r"(?:\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?|\d{1,2} \w{3,9} \d{4}|\w{3,9} \d{1,2}, \d{4})"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_WHEN = rf"(?:{_DATE}(?:,| at)? {_TIME}|{_TIME},? {_DATE})"
_MESSAGE_START = re.compile(
    rf"[\u200e\ufeff]?(?:\[({_WHEN})\] |({_WHEN}) [-–] )(?P<sender>[^:\n]{{1,80}}: )?"
    rf"|[^\n]{{1,80}}, \[({_WHEN})\]:?\s*"
)


class _Message(NamedTuple):
    """Senders' names are left behind."""

    when: str
    text: str
    is_notice: bool  # the app's own line, such as "Ann added Bob"


def is_chat(first_lines: list[str]) -> bool:
    return any(map(_MESSAGE_START.match, first_lines[:3]))


def _messages(lines: Iterable[str]) -> Iterator[_Message]:
    when, parts, is_notice = "", list[str](), False
    for line in lines:
        if start := _MESSAGE_START.match(line):
            if parts:
                yield _Message(when, "".join(parts), is_notice)
            when, parts = next(filter(None, start.groups())), [line[start.end() :]]
            # Android gives a notice no sender, and iOS opens it with a direction mark.
            is_notice = bool(start[2] and not start["sender"]) or parts[0].startswith("\u200e")
        else:
            parts.append(line)
            is_notice = is_notice and not line.strip()
    yield _Message(when, "".join(parts), is_notice)


def chat_rows(lines: Iterable[str]) -> Iterator[dict[str, str]]:
    """A row for each link, and for each message that is long enough to be a forwarded story."""
    messages = _messages(lines)
    first = list(islice(messages, _HAND_PICKED + 1))
    fewest_words = _FORWARDED_WORDS if len(first) > _HAND_PICKED else 0
    seen: set[str] = set()
    talk = []
    for when, text, is_notice in chain(first, messages):
        message = f"message of {when}" if when else "opening lines"
        words, links = "" if is_notice else claim_in(text), links_in(text)
        if words and words not in seen:
            row = {"text": words, "part": f"The words of the {message}"}
            if len(words.split()) >= fewest_words:
                seen.add(words)
                yield row
            elif not seen:
                talk.append(row)
        yield from (
            {"url": u, "part": f"A link in the {message}"} for u in dict.fromkeys(links) if u not in seen
        )
        seen.update(links)
    if not seen:
        yield from talk
