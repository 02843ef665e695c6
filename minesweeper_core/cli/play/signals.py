"""Ctrl-C and Ctrl-Z."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the end, so that a move and its save happen together."""
    held: list[object] = []
    try:
        with _handling("SIGINT", lambda: held.append(True)):
            yield
    finally:
        if held:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def minding_ctrl_z(attend: Callable[[bool], object]) -> Iterator[None]:
    """Call `attend(False)` before the process is suspended, and `attend(True)` after."""

    def suspend() -> None:
        attend(False)
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        try:
            signal.raise_signal(signal.SIGTSTP)
        finally:
            signal.signal(signal.SIGTSTP, handler)
            attend(True)

    with _handling("SIGTSTP", suspend):
        yield


@contextmanager
def _handling(name: str, handler: Callable[[], object]) -> Iterator[None]:
    number = getattr(signal, name, None)  # Windows cannot suspend.
    if (
        number is None
        or threading.current_thread() is not threading.main_thread()
        or signal.getsignal(number) in (None, signal.SIG_IGN)
    ):
        yield
        return
    before = signal.signal(number, lambda *_: handler())
    try:
        yield
    finally:
        signal.signal(number, before)
