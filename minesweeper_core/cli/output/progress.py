"""A line on standard error that shows a slow job is alive."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self, TypeVar

from .terminal import plain

if TYPE_CHECKING:
    from rich.live import Live

Item = TypeVar("Item")

PATIENCE = 1.0  # Seconds of silence before the line appears.
REFRESH = 0.2


class Progress:
    """Within `with Progress(text)`, a terminal shows the text and the seconds spent.

    A thread draws them, so the job needs no hook, and stays where Ctrl-C reaches it. The line is
    wiped at the end. A pipe or a file gets nothing, and a quick job never loads rich.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._share: float | None = None
        self._started = self._silent_since = self._counted_at = time.monotonic()
        self._live: Live | None = None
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
        """Yield the items, and show a running count such as "3 of 10 boards"."""
        if total > 1:
            self.text = f"0 of {total:,} {plural}"
        for done, item in enumerate(items, 1):
            self.text = f"{done:,} of {total:,} {plural}"
            self._share, self._counted_at = None, time.monotonic()
            yield item

    def show_share(self, share: float | None) -> None:
        """A callback for `watch_deals`: show how much of its search budget a deal has spent."""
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
            with self._lock, suppress(OSError):  # The job may outlive its terminal.
                now = time.monotonic()
                if now - self._silent_since >= PATIENCE and not self._finished.is_set():
                    self._draw(self._line(now))

    def _line(self, now: float) -> str:
        spent, share = f"{now - self._started:.0f} s", self._share
        if share is not None and now - self._counted_at >= PATIENCE:
            spent += f", {share:.0%} of the budget"
        return f"{plain(self.text)} ({spent}; Ctrl-C cancels)"

    def _draw(self, line: str) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if self._live is None:
            self._live = Live(
                console=Console(file=sys.stderr),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
            # The cursor stays visible: Ctrl-Z or a kill would leave it hidden.
            self._live.console.show_cursor()
        text = Text(line)
        text.truncate(self._live.console.width - len("^C "))  # The echo of Ctrl-C must not wrap.
        self._live.update(text, refresh=True)

    def _wipe(self) -> None:
        live, self._live = self._live, None
        if live:
            with suppress(OSError):
                live.stop()
