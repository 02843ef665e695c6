"""Worker processes that never outlive the command."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection
from typing import Any

from ...series.running import Result, attempts, results_of

_STOPS = signal.SIGINT, signal.SIGTERM


@contextmanager
def in_processes(
    job: Callable[[int], Result], count: int, workers: int
) -> Iterator[Iterator[Result]]:
    """The workers take turns, and each waits while its pipe is full, so memory stays constant.

    Unlike those of a pool, they can be stopped in the middle of a job.
    """
    with _handling(signal.SIGTERM, lambda number, _: sys.exit(128 + number)), ExitStack() as stack:
        pipes = []
        # A worker inherits this, so Ctrl-C reaches only the parent even while they start.
        with _signals_held_back(), _handling(signal.SIGINT, signal.SIG_IGN):
            for first in range(workers):
                reader, writer = Pipe(duplex=False)
                share = range(first, count, workers)
                process = Process(target=_work, args=(job, share, writer), daemon=True)
                process.start()
                writer.close()
                pipes.append(stack.enter_context(reader))
                stack.callback(process.join)
                stack.callback(process.kill)
        yield results_of(_receive(pipes[number % workers]) for number in range(count))


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """A request to stop waits, even an ignored one, until every worker can be stopped."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):  # Windows has none.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def _handling(number: signal.Signals, handler: Any) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # No other may handle signals.
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _receive(pipe: Connection) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError) as error:
        raise ChildProcessError("a worker process died; try again with --jobs 1") from error


def _work(job: Callable[[int], Result], share: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    sys.stdout = sys.stderr  # What a bot or plugin prints must not land among the results.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(BrokenPipeError):
        for attempt in attempts(job, share):
            pipe.send(attempt)


def _end_with_parent() -> None:
    """A parent that is killed outright, as Windows always does it, cannot stop its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
