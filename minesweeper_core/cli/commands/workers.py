"""Spreading a long series of jobs over processes."""

import signal
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection

from ...engine.errors import MinesweeperError


def in_order(job: Callable[[int], bytes], count: int, workers: int) -> Generator[bytes, None, None]:
    """`job(0)`, `job(1)` and so on, up to the first error: just what one process would give.

    The workers take turns, and each waits while its pipe is full, so memory stays constant.
    Unlike those of a pool, they can be stopped in the middle of a job.
    """
    processes, pipes = [], []
    try:
        for first in range(workers):
            reader, writer = Pipe(duplex=False)
            share = range(first, count, workers)
            process = Process(target=_work, args=(job, share, reader, writer), daemon=True)
            process.start()
            writer.close()
            processes.append(process)
            pipes.append(reader)
        for number in range(count):
            result = pipes[number % workers].recv()
            if isinstance(result, MinesweeperError):
                raise result
            yield result
    except EOFError as error:
        raise ChildProcessError("a worker process died; try again with --jobs 1") from error
    finally:
        for process in processes:
            process.kill()
            process.join()


def _work(
    job: Callable[[int], bytes], share: range, reader: Connection, writer: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    reader.close()  # So that the pipe breaks if the parent dies.
    with suppress(BrokenPipeError):
        try:
            for number in share:
                writer.send(job(number))
        except MinesweeperError as error:
            writer.send(error)
