"""Turning one update from a private chat into the one call that answers it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask
from telegram import (
    Bot,
    CallbackQuery,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
    MessageEntity,
    ReplyParameters,
)
from telegram.constants import FileSizeLimit, MessageLimit
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter

from ml.inputs.readers import SUFFIXES
from ml.schema.display import counted
from ml.support.errors import InputError
from server.desk import tips
from server.tipline import answers
from server.tipline.answers import Answer
from server.tipline.app_thread import in_app
from server.tipline.client import may_have_arrived, with_retries

Send = Callable[[], Awaitable[object]]

ASK = "ask"
TOO_LARGE = "Telegram lets me fetch files of up to 20 MB. Send a shorter piece of it, or type its words."
NOT_FETCHED = "Telegram did not hand me that file. Please send it again."
ORIGINAL_GONE = "I can no longer see the message that this was about. Please send it again."
MAYBE_LOST = "The connection broke as I answered this. If no answer came, please send it to me again."
_ASK_BUTTON = InlineKeyboardMarkup([[InlineKeyboardButton("Ask a fact-checker", callback_data=ASK)]])
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)  # a preview would show the hoax under its debunking
_COMMAND = re.compile(r"/(\w+)(?:@\w+)?(?: [\w-]+)?")  # a link to the bot may add one word to /start
_CHECKS_AT_ONCE, _RETRIES = 3, 3


def fitted(text: str, ending: str = "") -> str:
    """Telegram's limit counts UTF-16 units. The ending is never cut."""
    ending = f"\n\n{ending}" if ending else ""
    room, encoded = 2 * (MessageLimit.MAX_TEXT_LENGTH - len(ending) - 1), text.encode("utf-16-le", "replace")
    cut = encoded[:room].decode("utf-16-le", "ignore")
    return f"{cut}{'…' if len(encoded) > room else ''}{ending}"


def message_to(bot: Bot, chat_id: int, about: int | None, answer: Answer) -> Send:
    """Call the result again after each error. It never repeats a message that may have arrived.

    Telegram cannot be asked whether one did, so a short notice goes in its place.
    """
    reply = ReplyParameters(about, allow_sending_without_reply=True) if about else None
    unsent = [answer, Answer(MAYBE_LOST)]

    async def send() -> None:
        try:
            if unsent:
                # No parse mode is named, so Telegram shows every character as it is.
                await bot.send_message(
                    chat_id,
                    fitted(unsent[0].text, answers.OFFER if unsent[0].tips else ""),
                    reply_parameters=reply,
                    reply_markup=_ASK_BUTTON if unsent[0].tips else None,
                    link_preview_options=_NO_PREVIEW,
                )
        except NetworkError as error:
            if may_have_arrived(error):
                del unsent[0]
            raise

    return send


class Conversation:
    def __init__(self, app: Flask, bot: Bot) -> None:
        self._app, self._bot = app, bot
        self._checks = asyncio.Semaphore(_CHECKS_AT_ONCE)

    async def on_message(self, message: Message) -> Send:
        command = None if message.forward_origin else _COMMAND.fullmatch(message.text or "")
        if command and command[1].lower() == "forget":
            count = await in_app(self._app, tips.forget_chat, message.chat_id)
            answer = Answer(f"I deleted {counted(count, 'waiting question')}, and keep nothing about you.")
        elif command:
            answer = Answer(answers.HELP)
        else:
            answer = await self._check(message)
        return message_to(self._bot, message.chat_id, message.id, answer)

    async def on_ask(self, query: CallbackQuery, chat_id: int) -> Send:
        """Nothing was kept of the tip. It is read again from the message that the offer replied to."""
        with suppress(NetworkError, RetryAfter):  # it only stops the button's spinner, and may be too late
            await self._bot.answer_callback_query(query.id)
        offer = query.message
        if not isinstance(offer, Message) or offer.reply_to_message is None:
            return message_to(self._bot, chat_id, None, Answer(ORIGINAL_GONE))
        original = offer.reply_to_message
        answer = await self._check(original)
        if not answer.tips:  # it has been ruled on since the offer, or cannot be read now
            return message_to(self._bot, chat_id, original.id, answer)
        try:
            await in_app(self._app, tips.ask_from_chat, answer.tips, chat_id, original.id)
        except InputError as error:
            return message_to(self._bot, chat_id, original.id, Answer(str(error)))
        text = fitted(answer.text, answers.ASKED)
        return partial(self._bot.edit_message_text, text, chat_id, offer.id, link_preview_options=_NO_PREVIEW)

    async def _check(self, message: Message) -> Answer:
        async with self._checks:
            with TemporaryDirectory() as folder:
                try:
                    files = await self._download(message, Path(folder))
                except InputError as error:
                    return Answer(str(error))
                return await in_app(self._app, answers.answer, files, _words_of(message))

    async def _download(self, message: Message, folder: Path) -> list[Path]:
        largest_photo = message.photo[-1] if message.photo else None
        sound = message.voice or message.audio or message.video_note or message.video
        if (attached := largest_photo or sound or message.document) is None:
            return []
        if (attached.file_size or 0) > FileSizeLimit.FILESIZE_DOWNLOAD:
            raise InputError(TOO_LARGE)
        # The sender chose the name, so only a known suffix of it is used.
        suffix = Path(getattr(attached, "file_name", None) or "").suffix.lower()
        path = folder / f"Your file{suffix if suffix in SUFFIXES else ''}"
        try:
            file = await with_retries(partial(self._bot.get_file, attached.file_id), _RETRIES)
            return [await with_retries(partial(file.download_to_drive, path), _RETRIES)]
        except (NetworkError, RetryAfter, InvalidToken) as error:  # the library reads any 404 as a bad token
            is_too_large = isinstance(error, BadRequest) and "too big" in error.message
            raise InputError(TOO_LARGE if is_too_large else NOT_FETCHED) from None


def _words_of(message: Message) -> str:
    """Its text or caption, with the links that hide behind its words."""
    entities = (*message.entities, *message.caption_entities)
    hidden = [entity.url for entity in entities if entity.type == MessageEntity.TEXT_LINK and entity.url]
    poll = message.poll.question if message.poll else None
    return "\n".join([message.text or message.caption or poll or "", *hidden]).strip()
