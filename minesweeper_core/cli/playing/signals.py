"""Ctrl-C, Ctrl-Z and hang-ups."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C, Ctrl-Z and hang-ups back until the end.

    So a move and its save happen together, and no lock is held while the process is suspended.
    """
    held: set[int] = set()
    try:
        with ExitStack() as stack:
            for name in "SIGINT", "SIGTSTP", "SIGHUP", "SIGTERM":
                stack.enter_context(handling(name, held.add))
            yield
    finally:
        for number in held:
            signal.raise_signal(number)


@contextmanager
def pausing_at_ctrl_z(attend: Callable[[bool], object]) -> Iterator[None]:
    """Call `attend(False)` before the process is suspended, and `attend(True)` after."""

    def suspend(_: int) -> None:
        attend(False)
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        try:
            signal.raise_signal(signal.SIGTSTP)
        finally:
            signal.signal(signal.SIGTSTP, handler)
            attend(True)

    with handling("SIGTSTP", suspend):
        yield


@contextmanager
def closing_at_hang_up(close: Callable[[], object]) -> Iterator[None]:
    """Call `close` before a hang-up or SIGTERM ends the process."""

    def hang_up(number: int) -> None:
        with uninterrupted():
            close()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with handling("SIGHUP", hang_up), handling("SIGTERM", hang_up):
        yield


@contextmanager
def handling(name: str, handler: Callable[[int], object]) -> Iterator[None]:
    number = getattr(signal, name, None)  # Windows has no SIGTSTP or SIGHUP.
    if (
        number is None
        or threading.current_thread() is not threading.main_thread()
        or signal.getsignal(number) in (None, signal.SIG_IGN)
    ):
        yield
        return
    before = signal.signal(number, lambda *_: handler(number))
    try:
        yield
    finally:
        signal.signal(number, before)
