"""Slow work, off the interface's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Answer = TypeVar("Answer")


async def in_thread(job: Callable[..., Answer], *arguments: object) -> Answer:
    """Like `asyncio.to_thread`, but quitting does not wait for the job."""
    future: Future[Answer] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(job(*arguments))
        except (Exception, SystemExit) as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
