"""The time played."""

import time
from collections.abc import Callable


class Timer:
    """A stopwatch that starts from the seconds already played, so time away never counts."""

    def __init__(self, seconds: float = 0.0, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._banked = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._since
        return self._banked if since is None else self._banked + self._clock() - since

    def run(self, running: bool) -> None:
        self._banked, self._since = self.seconds, self._clock() if running else None
