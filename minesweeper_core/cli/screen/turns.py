"""Work on one game, done in the order that it was asked for."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from ... import MinesweeperError, watch_deals
from ...play.messages import sentence
from .threads import in_thread

Answer = TypeVar("Answer")

_PATIENCE = 1.0  # Seconds.


class _CancelledError(Exception):
    """Ends a deal that nobody waits for any more."""


class Turns:
    """Moves, hints and switches of game take turns, so that no key is lost while one is slow."""

    def __init__(self, owner: Widget, tell: Callable[[str], None]) -> None:
        self._owner, self._tell = owner, tell
        self._lock = asyncio.Lock()
        self._waiting: set[Worker[None]] = set()
        self._searcher: Worker[None] | None = None
        self._share: float | None = None

    def take(self, step: Callable[[], Awaitable[None]]) -> None:
        """Run `step` after those before it. Its error is shown, and drops the steps that wait."""

        async def in_turn() -> None:
            async with self._lock:
                self._waiting.discard(worker)
                try:
                    await step()
                except MinesweeperError as error:
                    self._drop_waiting()
                    self._tell(sentence(error))

        worker: Worker[None] = self._owner.run_worker(in_turn)
        self._waiting.add(worker)

    async def search(self, doing: str, job: Callable[..., Answer], *arguments: object) -> Answer:
        """Run a slow job in a thread, so that `cancel` can abandon it. Call this within a step.

        An abandoned job that is dealing a board stops when it next reports its progress.
        """
        searcher = self._searcher = get_current_worker()

        def note(share: float | None) -> None:
            if self._searcher is not searcher:
                raise _CancelledError
            self._share = share

        def watched() -> Answer:
            with watch_deals(note):
                return job(*arguments)

        try:
            with self.progress(doing, "Esc cancels."):
                return await in_thread(watched)
        finally:
            self._searcher = self._share = None

    @contextmanager
    def progress(self, doing: str, advice: str = "") -> Iterator[None]:
        """Say what takes so long, once a second."""
        start = time.monotonic()

        def tick() -> None:
            spent = "" if self._share is None else f", {self._share:.0%} of the budget"
            self._tell(f"{doing}... {time.monotonic() - start:.0f} s{spent}. {advice}")

        ticks = self._owner.set_interval(_PATIENCE, tick)
        try:
            yield
        finally:
            ticks.stop()

    def cancel(self) -> bool:
        """Stop the search, if there is one, and drop what waits for it."""
        searcher, self._searcher = self._searcher, None
        if searcher:
            self._drop_waiting()
            searcher.cancel()
        return searcher is not None

    async def finish(self) -> None:
        """Wait for the queued steps to finish, but for no longer than `_PATIENCE`."""
        await asyncio.sleep(0)  # A step that was asked for just now has yet to join the queue.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._lock.acquire(), _PATIENCE)

    def _drop_waiting(self) -> None:
        while self._waiting:
            self._waiting.pop().cancel()
