"""Telegram Desktop's exports: result.json and messages.html."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from ml.inputs.chats.message import Message
from ml.schema.validation import describe
from ml.support.errors import InputError

# The styles, scripts and icons beside messages.html.
PAGE_ASSETS = ("css", "js", "images")

_PAGE = re.compile(r'class="page_wrap".{0,5000}class="history"', re.DOTALL)
_NOT_INCLUDED = "("  # "(File not included. Change data exporting settings to download.)"


class _Entity(BaseModel):
    text: str = ""
    href: str | None = None


class _Exported(BaseModel):
    type: str = "message"
    date: str = ""
    text: str | list[str | _Entity] = ""
    photo: str | None = None
    file: str | None = None
    thumbnail: str | None = None
    media_type: str | None = None
    poll: dict[str, Any] = {}


def is_json_export(value: object) -> bool:
    """Of one chat, or of a whole account."""
    if not isinstance(value, dict) or value.keys() & {"url", "text", "html", "articles"}:
        return False
    if not isinstance(messages := value.get("messages"), list):
        return isinstance(value.get("chats"), dict)
    # Other apps' exports have `messages` too, and reading them as empty would hide their claims.
    return any(isinstance(message, dict) and message.keys() & {"text", "file"} for message in messages)


class _Chat(BaseModel):
    messages: list[_Exported] = []


def json_messages(export: dict[str, Any], name: str) -> Iterator[Message]:
    listed = export["chats"].get("list") if isinstance(export.get("chats"), dict) else None
    for chat in listed if isinstance(listed, list) else [export]:
        try:
            exported = _Chat.model_validate(chat).messages
        except ValidationError as error:
            raise InputError(f"{name} is not as Telegram exports a chat. {describe(error)}") from None
        yield from (_from_json(message) for message in exported if message.type != "service")


def _from_json(message: _Exported) -> Message:
    pieces = [message.text] if isinstance(message.text, str) else message.text
    entities = [_Entity(text=piece) if isinstance(piece, str) else piece for piece in pieces]
    files = tuple(filter(None, (message.photo, message.file)))
    stickers, files = (files, ()) if message.media_type == "sticker" else ((), files)
    included = tuple(name for name in files if not name.startswith(_NOT_INCLUDED))
    return Message(
        message.date.replace("T", " "),
        "".join(entity.text for entity in entities) or str(message.poll.get("question", "")),
        links=tuple(entity.href for entity in entities if entity.href),
        attachments=included,
        previews=(*stickers, *filter(None, [message.thumbnail])),
        lacks_attachment=included != files,
    )


def is_page_export(html: str) -> bool:
    return _PAGE.search(html, endpos=20_000) is not None


def page_messages(html: str) -> Iterator[Message]:
    from lxml.html import HTMLParser, fromstring  # slow to import

    page = fromstring(html.encode(errors="replace"), parser=HTMLParser(encoding="utf-8"))
    for line_break in page.iter("br"):
        line_break.tail = f"\n{line_break.tail or ''}"
    for message in page.find_class("default"):
        texts, media = message.find_class("text"), message.find_class("media_wrap")
        linked = [unquote(href) for wrap in media for href in wrap.xpath(".//a/@href")]
        files = [href for href in linked if "://" not in href]
        stickers = [name for name in files if name.startswith("stickers/")]
        yield Message(
            next((date.get("title", "").partition(" UTC")[0] for date in message.find_class("date")), ""),
            "\n".join(text.text_content().strip() for text in texts),
            links=tuple(href for text in texts for href in text.xpath(".//a/@href")),
            attachments=tuple(name for name in files if name not in stickers),
            previews=(*stickers, *(unquote(src) for wrap in media for src in wrap.xpath(".//img/@src"))),
            lacks_attachment=bool(media) and not linked,
        )
