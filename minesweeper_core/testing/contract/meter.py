"""Counting the calls of a policy's hooks, and stopping one that does not return."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import thread_time
from typing import Any

from ...placement.policy import Policy

# What one call of a hook may spend. A sound policy may try a million times before it refuses.
_MOST_DRAWS, _DRAWS_A_CELL = 2_000_000, 1000
# The processor time that one call of a hook may take. This stops loops that draw no random numbers.
_MOST_SECONDS, _SECONDS_A_CELL = 5.0, 0.1
_SECONDS_BETWEEN_TICKS = 0.05


class EndlessHook(BaseException):
    """A hook went past a limit. It is no `Exception`, so the hook's own loop cannot catch it."""


class HookMeter:
    """Which hook was called last, and what that call has spent."""

    def __init__(self) -> None:
        self.cells = 0
        """The cells of the board that is being dealt. A larger board allows a hook more work."""
        self.calls = 0
        self.start("")

    def start(self, hook: str) -> None:
        self.hook = hook
        self.calls += 1
        self._draws, self._most_draws = 0, _MOST_DRAWS + _DRAWS_A_CELL * self.cells
        self._most_seconds = _MOST_SECONDS + _SECONDS_A_CELL * self.cells
        self._first_tick: float | None = None

    def count_a_draw(self) -> None:
        self._draws += 1
        if self._draws > self._most_draws:
            raise self._endless(f"drew {self._most_draws:,} times")

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Hold hooks to their time. Only the main thread on Unix gets the timer's signal."""
        in_main_thread = threading.current_thread() is threading.main_thread()
        if not (in_main_thread and hasattr(signal, "setitimer") and sys.platform != "emscripten"):
            yield
            return
        self._first_tick = None
        handler = signal.signal(signal.SIGVTALRM, self._tick)
        timer = signal.setitimer(signal.ITIMER_VIRTUAL, *[_SECONDS_BETWEEN_TICKS] * 2)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
            signal.signal(signal.SIGVTALRM, handler or signal.SIG_DFL)

    def _tick(self, *_signal: object) -> None:
        if self._first_tick is None:
            self._first_tick = thread_time()
        elif thread_time() - self._first_tick > self._most_seconds:
            raise self._endless(f"computed for {self._most_seconds:.0f} seconds")

    def _endless(self, what: str) -> EndlessHook:
        return EndlessHook(f"{self.hook} {what} and did not return")


class MeteredPolicy(Policy):
    def __init__(self, policy: Policy, meter: HookMeter) -> None:
        self._meter = meter
        super().__init__(policy.plugin, policy.name, policy.label)

    def _call(self, hook: str, *arguments: Any) -> Any:
        self._meter.start(f"{hook} of {self.label}")
        return super()._call(hook, *arguments)
