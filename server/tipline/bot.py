"""Polling for messages and sending rulings, so that a restart or a 429 loses no reply.

An update is confirmed to Telegram only once it is answered, and a sender is forgotten only once their
ruling is sent. So a message waits with Telegram, and none has to be stored here.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from time import time
from typing import Any
from weakref import WeakValueDictionary

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError
from telegram import Chat, Update
from telegram.error import BadRequest, Forbidden, TelegramError

from server.desk import tips
from server.tipline import state
from server.tipline.answers import Answer
from server.tipline.app_thread import in_app
from server.tipline.client import bot_name, explain, new_bot, pause_after
from server.tipline.conversation import ASK, Conversation, Send, message_to
from server.tipline.rate import PER_MINUTE, SenderRates
from server.tipline.settings import TelegramSettings

log = logging.getLogger(__name__)

TOO_FAST = (
    f"I check up to {PER_MINUTE} messages a minute, so I skip this one and any more. "
    "Wait a minute, then send them again."
)
FAULT = "Something went wrong here, so this was not checked. Please try again later."
_POLL_SECONDS, _PAUSE_SECONDS, _FINISH_SECONDS = 25, 1.0, 5.0
_KINDS = (Update.MESSAGE, Update.CALLBACK_QUERY)
_RULINGS_A_SECOND = 20  # Telegram allows about thirty


def probe() -> str:
    """For `doctor --online`."""
    return f"Telegram knows the bot as {bot_name(TelegramSettings.load())}."


class RunningBot:
    """Starts when it is made, on the running event loop."""

    def __init__(self, app: Flask, settings: TelegramSettings) -> None:
        self.settings = settings
        self.error: str | None = None
        self._app, self._bot = app, new_bot(settings)
        self._conversation, self._rates = Conversation(app, self._bot), SenderRates()
        self._chat_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._answering: dict[int, asyncio.Task[None]] = {}  # by update, until it is confirmed
        self._tasks: set[asyncio.Task[None]] = set()
        self._sends: set[asyncio.Task[None]] = set()
        self._start(self._keep_running(self._poll), self._tasks)
        self._start(self._keep_running(self._send_rulings), self._tasks)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._sends:
            await asyncio.wait(self._sends, timeout=_FINISH_SECONDS)
        await self._bot.shutdown()

    @staticmethod
    def _start(work: Coroutine[Any, Any, None], tasks: set[asyncio.Task[None]]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        tasks.add(task)
        task.add_done_callback(tasks.discard)
        return task

    async def _keep_running(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        while True:
            try:
                await work()
            except Exception as error:
                log.error("tip-line fault", exc_info=error)
                await asyncio.sleep(5 * _PAUSE_SECONDS)

    async def _poll(self) -> None:
        answered = await in_app(self._app, state.answered_updates, self.settings.bot_id)
        offset = None
        while True:
            # Telegram forgets the updates below the offset, and sends the others again.
            updates = {update.update_id: update for update in await self._updates_from(offset)}
            self._answering = {id_: task for id_, task in self._answering.items() if id_ in updates}
            for id_, update in updates.items():
                if id_ not in answered and id_ not in self._answering:
                    self._answering[id_] = self._start(self._answer(update), self._tasks)
            if unfinished := self._unfinished():
                await asyncio.wait(unfinished.values(), timeout=_PAUSE_SECONDS)
            # After a quiet week the ids start again anywhere, so no offset outlives its confirmation.
            offset = min(self._unfinished(), default=max(updates) + 1) if updates else None
            answered = answered if updates else set()

    def _unfinished(self) -> dict[int, asyncio.Task[None]]:
        return {id_: task for id_, task in self._answering.items() if not task.done()}

    async def _updates_from(self, offset: int | None) -> Sequence[Update]:
        failures = 0
        while True:
            try:
                await self._bot.initialize()
                updates = await self._bot.get_updates(offset, timeout=_POLL_SECONDS, allowed_updates=_KINDS)
            except TelegramError as error:
                self.error = explain(error, self.settings)
                await asyncio.sleep(pause_after(error, failures))
                failures += 1
            else:
                self.error = None
                return updates

    async def _answer(self, update: Update) -> None:
        chat = update.effective_chat
        if chat is None or chat.type != Chat.PRIVATE:
            return
        message, query = update.message, update.callback_query
        if message:
            respond = partial(self._conversation.on_message, message)
        elif query and query.data == ASK:
            respond = partial(self._conversation.on_ask, query, chat.id)
        else:
            return
        admitted = self._rates.admit(chat.id, message.date.timestamp() if message else time())
        if admitted == "told":
            return
        notice = partial(message_to, self._bot, chat.id, message.id if message else None)
        # One chat's messages are answered in order, and take one of the checking slots at a time.
        async with self._chat_locks.setdefault(chat.id, asyncio.Lock()):
            try:
                send = await respond() if admitted == "allowed" else notice(Answer(TOO_FAST))
            except Exception as error:
                log.error("tip-line fault", exc_info=error)
                send = notice(Answer(FAULT))
            await self._send(send, partial(state.note_answered, self.settings.bot_id, update.update_id))

    async def _send_rulings(self) -> None:
        while True:
            # One at a time, so that a ruling that is withdrawn meanwhile goes to nobody else.
            due = await in_app(self._app, tips.next_due_in_chat)
            if due:
                send = message_to(self._bot, due.chat_id, due.message_id, Answer(due.text))
                await self._send(send, partial(tips.forget_askers, due.asker_ids))
            await asyncio.sleep(1 / _RULINGS_A_SECOND if due else _PAUSE_SECONDS)

    async def _send(self, send: Send, note_sent: Callable[[], None]) -> None:
        """Returns once it is sent and noted, or refused for good, as by someone who blocked the bot."""

        async def send_and_note() -> None:
            with suppress(Forbidden, BadRequest):
                await send()
            while True:
                try:
                    return await in_app(self._app, note_sent)
                except SQLAlchemyError as error:
                    log.error("tip-line fault", exc_info=error)
                    await asyncio.sleep(5 * _PAUSE_SECONDS)

        failures = 0
        while True:
            try:
                return await asyncio.shield(self._start(send_and_note(), self._sends))
            except TelegramError as error:
                await asyncio.sleep(pause_after(error, failures))
                failures += 1
