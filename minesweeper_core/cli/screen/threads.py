"""Slow work, off the interface's thread."""

import asyncio
import ctypes
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")


async def in_thread(job: Callable[..., Result], *arguments: object) -> Result:
    """Like `asyncio.to_thread`, but quitting does not wait for the job."""
    return await _JobThread(lambda: job(*arguments)).result()


async def stoppable(job: Callable[..., Result], *arguments: object) -> Result:
    """Like `in_thread`, but cancelling this ends the job, wherever it is.

    So the job must change nothing that outlives it: give it a view or a copy of the game.
    """
    thread = _JobThread(lambda: job(*arguments))
    try:
        return await thread.result()
    except asyncio.CancelledError:
        thread.stop()
        raise


class _Stopped(BaseException):
    """Like KeyboardInterrupt, it passes the guards that catch a policy's errors."""


class _JobThread(Thread, Generic[Result]):
    def __init__(self, job: Callable[[], Result]) -> None:
        super().__init__(daemon=True)
        self._job = job
        self._future: Future[Result] = Future()
        self._future.set_running_or_notify_cancel()
        self._ending = Lock()

    async def result(self) -> Result:
        self.start()
        return await asyncio.wrap_future(self._future)

    def run(self) -> None:
        with suppress(_Stopped):
            try:
                self._future.set_result(self._job())
            except (Exception, SystemExit) as error:
                self._future.set_exception(error)
            self._ending.acquire()

    def stop(self) -> None:
        """A policy's search has no place to ask whether to go on, so it gets an exception."""
        if self.ident and self._ending.acquire(blocking=False):
            interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
            interrupt(ctypes.c_ulong(self.ident), ctypes.py_object(_Stopped))
            self._ending.release()
