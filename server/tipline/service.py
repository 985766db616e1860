"""Running the bot beside a server, whenever a token is saved and no other process runs it."""

import asyncio
import logging
from contextlib import suppress
from secrets import token_hex
from threading import Event, Thread
from typing import TYPE_CHECKING

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from ml.support.errors import InputError
from server.tipline import state
from server.tipline.app_thread import in_app
from server.tipline.settings import TelegramSettings

if TYPE_CHECKING:
    from server.tipline.bot import RunningBot

log = logging.getLogger(__name__)

_LOOK_SECONDS, _STOP_SECONDS = 1.0, 8.0


class TipLine:
    def __init__(self, app: Flask) -> None:
        self._app, self._name = app, token_hex(8)
        self._stopping = Event()
        self._thread = Thread(target=lambda: asyncio.run(self._supervise()), name="tip-line", daemon=True)
        self._bot: RunningBot | None = None

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """A reply that is being sent is finished and noted, so that the next start does not repeat it."""
        self._stopping.set()
        if self._bot:
            self._thread.join(_STOP_SECONDS)

    async def _supervise(self) -> None:
        while not self._stopping.is_set():
            try:
                await self._run_with(await in_app(self._app, self._settings_to_run))
            except Exception as error:
                log.error("tip-line fault", exc_info=error)
            await asyncio.sleep(_LOOK_SECONDS)
        await self._run_with(None)

    def _settings_to_run(self) -> TelegramSettings | None:
        try:
            settings = TelegramSettings.load()
        except InputError as error:
            state.hold_lease(self._name, str(error))  # so that the desk shows it
            return None
        fault = self._bot.error if self._bot else None
        is_wanted = settings.telegram_token and state.hold_lease(self._name, fault)
        return settings if is_wanted else None

    async def _run_with(self, settings: TelegramSettings | None) -> None:
        if self._bot and self._bot.settings != settings:
            await self._bot.stop()
            self._bot = None
            with suppress(SQLAlchemyError):
                await in_app(self._app, state.release_lease, self._name)
        elif settings and not self._bot:
            from server.tipline.bot import RunningBot  # the library is slow to import

            self._bot = RunningBot(self._app, settings)
