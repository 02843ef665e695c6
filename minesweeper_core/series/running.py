"""Running a numbered series of jobs, with the same results wherever the work is done."""

import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..engine.arguments import instance
from ..engine.errors import MinesweeperError
from .sending import Outgoing, Parcel

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Result = TypeVar("Result")

# A batch should be worth sending, and yet short enough for results to stream.
_BATCH_SECONDS = 0.1
_BATCHES_A_WORKER = 4
_ASSUMED_WORKERS = 64  # For an executor that does not say how many it has.


def run_series(
    job: Callable[[int], Result],
    count: int,
    executor: "Executor | None" = None,
    *,
    cancel: bool = True,
) -> Generator[Result, None, None]:
    """`job(0)`, `job(1)` and so on, up to the first error: just what one process would give.

    For other processes the job must pickle. With `cancel`, an early end cancels the work left.
    """
    if executor is None:
        return (job(number) for number in range(count))
    from concurrent.futures import Executor

    instance(executor, Executor, "executor")
    # If Dask is not loaded, the executor is not Dask's.
    dask = sys.modules.get("distributed.cfexecutor")
    sender = _to_dask if dask and isinstance(executor, dask.ClientExecutor) else _to_pool
    return _in_batches(count, *sender(job, executor), cancel)


class _Batch(NamedTuple):
    results: list[Any]
    error: MinesweeperError | None
    """What the job after those raised."""
    seconds: float


_Submit = Callable[[range], "Future[_Batch]"]


def _to_pool(job: Callable[[int], object], pool: "Executor") -> tuple[_Submit, int]:
    """How to submit a batch, and the number of workers."""
    from concurrent.futures import ProcessPoolExecutor

    import cloudpickle  # type: ignore[import-untyped]

    # The standard pool finds a script's functions by name. Other workers need them by value.
    dumps = pickle.dumps if isinstance(pool, ProcessPoolExecutor) else cloudpickle.dumps
    outgoing = Outgoing(job, dumps)
    workers = getattr(pool, "_max_workers", _ASSUMED_WORKERS)
    return (lambda numbers: pool.submit(_run_batch, outgoing, numbers)), workers


def _to_dask(job: Callable[[int], object], executor: Any) -> tuple[_Submit, int]:
    """The job goes to the cluster once, as a task on which every batch depends.

    Only the executor's client can do that. If a worker dies, Dask runs its tasks again.
    """
    import cloudpickle

    client, settings = executor._client, executor._kwargs  # noqa: SLF001
    submit = partial(client.submit, **settings | {"pure": False})
    parcel = submit(Parcel, cloudpickle.dumps(job))
    threads = sum(client.nthreads().values())
    return partial(submit, _run_batch, parcel), max(threads, _ASSUMED_WORKERS // 8)


def _in_batches(
    count: int, submit: _Submit, workers: int, cancel: bool
) -> Generator[Any, None, None]:
    """Each batch is sized by the speed of the last. Few wait at a time, so memory is constant."""
    waiting: deque[Future[_Batch]] = deque()
    most_waiting = _BATCHES_A_WORKER * workers
    start, size = 0, 1
    try:
        while start < count or waiting:
            while start < count and len(waiting) < most_waiting:
                # The last batches are small, so that all workers finish together.
                stop = start + max(min(size, (count - start) // most_waiting), 1)
                waiting.append(submit(range(start, stop)))
                start = stop
            results, error, seconds = waiting[0].result()
            waiting.popleft()
            yield from results
            if error:
                raise error
            size = int(len(results) * _BATCH_SECONDS / max(seconds, _BATCH_SECONDS / 32))
    finally:
        for future in waiting if cancel else ():
            future.cancel()


def _run_batch(job: Callable[[int], Any], numbers: range) -> _Batch:
    results, error, started = [], None, time.perf_counter()
    try:
        for number in numbers:
            results.append(job(number))  # One at a time, to keep those before an error.
    except MinesweeperError as raised:
        error = _as_our_error(raised)
    return _Batch(results, error, time.perf_counter() - started)


def _as_our_error(error: MinesweeperError) -> MinesweeperError:
    """A plugin's own error class may not unpickle, so it travels as the class that it extends."""
    kinds = type(error).__mro__
    ours = next(kind for kind in kinds if kind.__module__.startswith("minesweeper_core."))
    return ours(str(error))  # type: ignore[no-any-return]
