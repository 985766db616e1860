"""The Bot API's client, and what its errors mean."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar
from warnings import filterwarnings

import httpx
from telegram import Bot
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from ml.inputs.urls import host_of
from ml.support.errors import InputError
from server.tipline.settings import TelegramSettings

Returned = TypeVar("Returned")

# A call that times out may still have been carried out, so it is given long.
_READ_SECONDS, _LONGEST_PAUSE = 60, 30

# `RetryAfter` warns as it is made, that its number will become a timedelta. Both are read below.
filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)


def new_bot(settings: TelegramSettings, read_seconds: float = _READ_SECONDS) -> Bot:
    if settings.telegram_token is None:
        raise InputError("No bot is connected. Connect one with: factlight connect telegram")
    return Bot(
        settings.telegram_token.get_secret_value(),
        base_url=f"{settings.telegram_url}/bot",
        base_file_url=f"{settings.telegram_url}/file/bot",
        request=HTTPXRequest(read_timeout=read_seconds, connect_timeout=10, pool_timeout=None),
    )


def pause_after(error: TelegramError, failures: int) -> float:
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return float(min(2 ** min(failures, 10), _LONGEST_PAUSE))


def may_have_arrived(error: NetworkError) -> bool:
    """The whole request went out, and no answer came back."""
    return isinstance(error.__cause__, (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError))


async def with_retries(call: Callable[[], Awaitable[Returned]], retries: int) -> Returned:
    """Waits out a 429 or a short outage. A refusal is raised, since asking again would change nothing."""
    for failures in range(retries):
        try:
            return await call()
        except BadRequest:
            raise
        except (RetryAfter, NetworkError) as error:
            await asyncio.sleep(pause_after(error, failures))
    return await call()


def explain(error: TelegramError, settings: TelegramSettings) -> str:
    """In our own words, as the library's may quote the token."""
    if isinstance(error, InvalidToken):
        return (
            "Telegram does not accept the token. Get it from @BotFather, and run: factlight connect telegram"
        )
    if isinstance(error, Conflict):
        return "Another program, or a webhook, is taking this bot's messages. Stop it, or use another bot."
    if isinstance(error, RetryAfter):
        return "Telegram asks the bot to wait for a while."
    return f"{host_of(settings.telegram_url)} cannot be reached, or did not answer as the Bot API does."


def bot_name(settings: TelegramSettings) -> str:
    """Asks Telegram, and takes no message. Raises `InputError` if the bot could not run."""

    async def ask() -> str:
        bot = new_bot(settings, read_seconds=15)
        try:
            await bot.initialize()
            if (await bot.get_webhook_info()).url:
                raise Conflict("webhook")
            return bot.name
        finally:
            await bot.shutdown()

    try:
        return asyncio.run(ask())
    except TelegramError as error:
        raise InputError(explain(error, settings)) from None
