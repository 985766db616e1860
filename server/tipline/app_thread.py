"""Calling the database and the detector from the bot's event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from flask import Flask

Arguments = TypeVarTuple("Arguments")
Returned = TypeVar("Returned")


async def in_app(app: Flask, work: Callable[[*Arguments], Returned], *arguments: *Arguments) -> Returned:
    """Runs blocking work on another thread, inside an app context."""

    def run() -> Returned:
        with app.app_context():
            return work(*arguments)

    return await asyncio.to_thread(run)
