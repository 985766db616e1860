"""Chats as lines of text: WhatsApp's export, and messages copied from WhatsApp or Telegram.

Time stamps and the apps' own remarks differ in every locale, so they are known by their shape alone.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ml.inputs.chats.message import Message

_APP_MARK = "\u200e"  # WhatsApp puts it before what the app itself wrote
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SENDER = r"(?P<sender>[^:\n]{1,80}?\s?:(?:\s|$))?"
_BRACKETED = re.compile(rf"\W{{0,3}}?\[(?P<when>[^\]\n]{{8,50}})\]\s{_SENDER}")
_DASHED = re.compile(rf"(?P<when>[^\n]{{8,50}}?)\s[-–]\s{_SENDER}")
_SENDER_FIRST = re.compile(r"(?P<sender>[^\n]{1,80}), \[(?P<when>[^\]\n]{8,50})\]:?\s*")
_CLOCK = r"\d{1,2}(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d)?"
_DATE = r"\d{1,4}(?:[./-]\s?\d{1,4}){1,2}|\d{1,2}\.? \S{3,10} \d{4}|\w{3,9}\.? \d{1,2}, \d{4}|\d{4}\D\d+\D\d+"
_WORDS = r"\D{0,18}"  # "à", "klo", "p. m.", "下午"
_STAMP = re.compile(
    rf"\W?(?:(?:{_DATE}){_WORDS}(?<!\d){_CLOCK}|\D{{0,4}}{_CLOCK}{_WORDS}(?<!\d)(?:{_DATE})){_WORDS}"
)
_FILE_NAME = r"[^\n<>:/\\]{1,200}\.[A-Za-z\d]{2,5}"
_ATTACHED = (
    re.compile(rf"<[^\n<>:：]{{1,30}}[:：]\s?(?P<name>{_FILE_NAME})\s?>"),  # <attached: a.jpg>, on iOS
    re.compile(rf"\A(?P<name>{_FILE_NAME}) [(（][^\n\d()]{{2,30}}[)）]\s*?$", re.M),  # a.jpg (file attached)
)
_REMARK = re.compile(r"<[^\n<>:/@\d]{2,60}>\s*\Z")  # <Media omitted>, <This message was edited>
_STICKER = re.compile(r"STK-|\d+-STICKER-")


class _Start(NamedTuple):
    when: str
    has_sender: bool
    text: str
    is_marked: bool


def _start(line: str) -> _Start | None:
    for pattern in (_BRACKETED, _DASHED, _SENDER_FIRST):
        if found := pattern.match(line):
            when = " ".join(_DIRECTION_MARKS.sub("", found["when"]).split())
            if _STAMP.fullmatch(when):
                has_sender = bool(found["sender"]) or pattern is _BRACKETED
                return _Start(when, has_sender, line[found.end() :], line.startswith(_APP_MARK))
    return None


def is_chat(first_lines: list[str]) -> bool:
    """A timeline of events has time stamps too, but no senders."""
    return any(map(_start, first_lines[:3])) and any(s and s.has_sender for s in map(_start, first_lines))


def messages(lines: Iterable[str]) -> Iterator[Message]:
    start, following = _Start("", True, "", False), list[str]()
    for line in lines:
        if next_start := _start(line):
            yield from _message(start, "".join(following))
            start, following = next_start, []
        else:
            following.append(line)
    yield from _message(start, "".join(following))


def _message(start: _Start, following: str) -> Iterator[Message]:
    """Nothing for the app's own notices, such as "Ann added Bob"."""
    text = _DIRECTION_MARKS.sub("", start.text + following).replace("\r\n", "\n").strip()
    if attached := next(filter(None, (pattern.search(text) for pattern in _ATTACHED)), None):
        name = attached["name"].strip()
        # A document's caption defaults to its name and page count.
        caption = f"{text[: attached.start()]}\n{text[attached.end() :]}".strip()
        caption = "" if (title := caption.partition(" • ")[0]) and title in name else caption
        if _STICKER.match(name):
            yield Message(start.when, caption, previews=(name,))
        else:
            yield Message(start.when, _REMARK.sub("", caption), attachments=(name,))
    elif start.is_marked and _APP_MARK in start.text:  # "image omitted", on iOS
        yield Message(start.when, start.text.partition(_APP_MARK)[0] + following, lacks_attachment=True)
    elif _REMARK.fullmatch(text.partition("\n")[0]):
        yield Message(start.when, following, lacks_attachment=True)
    elif text and (following.strip() or (start.has_sender and not start.text.startswith(_APP_MARK))):
        yield Message(start.when, _REMARK.sub("", text))
