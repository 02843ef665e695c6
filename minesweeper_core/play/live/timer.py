"""The time played."""

from collections.abc import Callable
from typing import TypeAlias

Clock: TypeAlias = Callable[[], float]


class Timer:
    """A stopwatch that starts from the seconds already played, so time away never counts."""

    def __init__(self, seconds: float, clock: Clock) -> None:
        self._clock = clock
        self._banked = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._since
        return self._banked if since is None else self._banked + self._clock() - since

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        self._banked += seconds - self.seconds

    def run(self, running: bool) -> None:
        self._banked, self._since = self.seconds, self._clock() if running else None
