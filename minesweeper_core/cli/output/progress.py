"""A line on standard error that shows a slow job is alive."""

import shutil
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Self, TypeVar

from .terminal import plain

Item = TypeVar("Item")

PATIENCE = 1.0  # Seconds of silence before the line appears.
REFRESH = 0.2
_ECHO = "^C"  # What a terminal adds to the line at Ctrl-C.


class Progress:
    """Within `with Progress(text)`, a terminal shows the text and the seconds spent.

    A thread draws them, so the job needs no hook, and stays where Ctrl-C reaches it. The line is
    wiped at the end. It takes no escape codes, and a pipe or a file gets nothing.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._started = self._silent_since = time.monotonic()
        self._share: float | None = None
        self._counted_at = self._started
        self._width = 0
        self._lock = threading.Lock()
        self._finished = threading.Event()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            threading.Thread(target=self._keep_drawing, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        with self._lock:
            self._wipe()

    def counting(self, items: Iterable[Item], total: int, plural: str) -> Iterator[Item]:
        """Pass the items on, and keep the text at how many have come, if there are several."""
        if total > 1:
            self.text = f"0 of {total:,} {plural}"
        for done, item in enumerate(items, 1):
            self.text = f"{done:,} of {total:,} {plural}"
            self._share, self._counted_at = None, time.monotonic()
            yield item

    def show_share(self, share: float | None) -> None:
        """Show how much of its budget a slow deal has spent. It fits `watch_deals`."""
        self._share = share

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Make way for other output to the same terminal."""
        with self._lock:
            self._wipe()
            yield
            self._silent_since = time.monotonic()

    def _keep_drawing(self) -> None:
        while not self._finished.wait(REFRESH):
            with self._lock:
                now = time.monotonic()
                if now - self._silent_since >= PATIENCE and not self._finished.is_set():
                    self._draw(self._line(now))

    def _line(self, now: float) -> str:
        spent, share = f"{now - self._started:.0f} s", self._share
        if share is not None and now - self._counted_at >= PATIENCE:
            spent += f", {share:.0%} of the budget"
        return f"{plain(self.text)} ({spent}; Ctrl-C cancels)"

    def _draw(self, line: str) -> None:
        # A line that wrapped could not be drawn over.
        line = line.ljust(self._width)[: shutil.get_terminal_size().columns - len(_ECHO) - 1]
        self._width = len(line)
        _write(f"\r{line}")

    def _wipe(self) -> None:
        if self._width:
            _write(f"\r{' ' * (self._width + len(_ECHO))}\r")
            self._width = 0


def _write(text: str) -> None:
    with suppress(OSError):  # The job may outlive its terminal.
        print(text, end="", file=sys.stderr, flush=True)
