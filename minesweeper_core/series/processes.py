"""Worker processes that never outlive their series."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from .running import Result, run_series

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_STOPS = signal.SIGINT, signal.SIGTERM
_HAS_SIGNAL_MASKS = hasattr(signal, "pthread_sigmask")  # Windows has no signal masks.


def usable_cores() -> int:
    """The cores that this process may use: not all, if it is pinned or in a container."""
    import loky  # type: ignore[import-untyped]

    return int(loky.cpu_count())


@contextmanager
def in_processes(
    job: Callable[[int], Result], count: int, workers: int
) -> Iterator[Iterator[Result]]:
    """`run_series` on new processes. Leaving the block kills them, even in the middle of a job.

    Workers are fresh interpreters: a library with threads, such as JAX, hangs in a forked one.
    """
    from multiprocessing import Pipe, get_context

    import loky

    context = None
    if getattr(sys, "frozen", False):
        # Loky's own start method runs a `python` executable, which a frozen program lacks.
        context = get_context("spawn")
    watched, held = Pipe(duplex=False)
    with watched, held:
        pool = loky.ProcessPoolExecutor(
            workers, context=context, initializer=_prepare_worker, initargs=(watched,)
        )
        try:
            with _stops_blocked():
                pool.submit(int)  # The first job starts the workers.
            # Loky fails to kill a pool that holds a cancelled job.
            yield run_series(job, count, pool, cancel=False)
        except loky.BrokenProcessPool as error:
            raise ChildProcessError("a worker process died; try again with one job") from error
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def _stops_blocked() -> Iterator[None]:
    """Hold back stop signals such as Ctrl-C until the workers can be killed.

    Workers that start meanwhile inherit the blocked signals.
    """
    with ExitStack() as stack:
        if _HAS_SIGNAL_MASKS:
            from multiprocessing import resource_tracker

            # The resource tracker starts first, since starting it unblocks signals.
            resource_tracker.ensure_running()
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _prepare_worker(parent: "Connection") -> None:
    from multiprocessing import set_start_method

    # Clear loky's start method: any processes that a bot starts would not recognise it.
    set_start_method(None, force=True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us.
    if _HAS_SIGNAL_MASKS:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    sys.stdout = sys.stderr  # What a bot or a policy prints must not land among the results.
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: "Connection") -> None:
    """End this worker when the parent's end of the pipe closes, as it does even on a kill."""
    try:
        parent.poll(None)
    finally:
        os._exit(1)
