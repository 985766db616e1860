"""Chats as WhatsApp and Telegram export or copy them."""

import re
from collections.abc import Iterable, Iterator

from ml.messages import claim_in, links_in

_FORWARDED_WORDS = 25  # shorter messages are talk, unless the chat holds nothing else
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_WHEN = rf"(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})"
_MESSAGE_START = re.compile(
    rf"[\u200e\ufeff]?(?:\[({_WHEN})\] |({_WHEN}) [-–] )(?:[^:\n]{{1,80}}: )?|[^\n]{{1,80}}, \[({_WHEN})\]\s*"
)


def is_chat(first_lines: list[str]) -> bool:
    return any(map(_MESSAGE_START.match, first_lines[:3]))


def _messages(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each message's time and text. Senders' names are left behind."""
    when, parts = "", []
    for line in lines:
        if start := _MESSAGE_START.match(line):
            yield when, "".join(parts)
            when, parts = next(filter(None, start.groups())), [line[start.end() :]]
        else:
            parts.append(line)
    yield when, "".join(parts)


def chat_rows(lines: Iterable[str]) -> Iterator[dict[str, str]]:
    """A row for each link, and for each message that is long enough to be a forwarded story."""
    seen: set[str] = set()
    talk = []
    for when, text in _messages(lines):
        message = f"message of {when}" if when else "opening lines"
        words, links = claim_in(text), links_in(text)
        if words and "end-to-end encrypted" not in words and words not in seen:
            row = {"text": words, "part": f"The words of the {message}"}
            if len(words.split()) >= _FORWARDED_WORDS:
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
