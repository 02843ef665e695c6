"""Running a numbered series of jobs, with the same results wherever the work is done."""

import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..engine.arguments import instance
from ..engine.errors import MinesweeperError
from .sending import Outgoing, Parcel

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

# A batch should be worth sending, and yet short enough for results to stream.
_BATCH_SECONDS = 0.1
_BATCHES_A_WORKER = 4
_ASSUMED_WORKERS = 64  # For an executor that does not say how many it has.
_FEWEST_DASK_THREADS = 8  # Assume at least this many, as more workers may join a small cluster.
_DASK_POLL_SECONDS = 1


def run_series(
    job: Callable[[int], Result],
    count: int,
    executor: "Executor | None" = None,
    *,
    cancel: bool = True,
) -> Generator[Result, None, None]:
    """Yield the results of `job(0)`, `job(1)` and so on in order, up to the first error.

    The results are the same on any executor. For other processes the job must pickle. With
    `cancel`, the jobs still waiting are cancelled if the series ends early.
    """
    if executor is None:
        return (job(number) for number in range(count))
    from concurrent.futures import Executor

    instance(executor, Executor, "executor")
    # If Dask is not loaded, the executor is not Dask's.
    dask = sys.modules.get("distributed.cfexecutor")
    is_dask = dask and isinstance(executor, dask.ClientExecutor)
    return _in_batches(count, (_DaskRun if is_dask else _PoolRun)(job, executor), cancel)


class _Batch(NamedTuple):
    results: list[Any]
    error: MinesweeperError | None
    """The error that the job after the last result raised, if any."""
    seconds: float


class _PoolRun:
    """One series on any executor."""

    def __init__(self, job: Callable[[int], object], pool: "Executor") -> None:
        from concurrent.futures import ProcessPoolExecutor

        import cloudpickle  # type: ignore[import-untyped]

        # The standard pool finds a script's functions by name. Other workers need them by value.
        dumps = pickle.dumps if isinstance(pool, ProcessPoolExecutor) else cloudpickle.dumps
        self._job, self._pool = Outgoing(job, dumps), pool
        self.workers: int = getattr(pool, "_max_workers", _ASSUMED_WORKERS)

    def submit(self, numbers: range) -> Any:
        return self._pool.submit(_run_batch, self._job, numbers)

    def wait_for(self, future: Any) -> Any:
        return future.result()


class _DaskRun:
    """One series on Dask. The job is sent once, as a task on which every batch depends.

    If a worker dies, Dask runs its batches again. One that was on two dead workers ends the series,
    for Dask would let it take down the whole cluster several times.
    """

    def __init__(self, job: Callable[[int], object], executor: Any) -> None:
        import cloudpickle

        # Use the executor's client, since the executor cannot make one task depend on another.
        self._client, settings = executor._client, executor._kwargs  # noqa: SLF001
        in_order = {"pure": False, "fifo_timeout": 0}
        self._submit = partial(self._client.submit, **settings | in_order)
        self._job = self._submit(Parcel, cloudpickle.dumps(job))
        self._prefix = f"minesweeper-{os.urandom(16).hex()}-"
        self.workers = max(sum(self._client.nthreads().values()), _FEWEST_DASK_THREADS)

    def submit(self, numbers: range) -> Any:
        return self._submit(_run_batch, self._job, numbers, key=f"{self._prefix}{numbers.start}")

    def wait_for(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                future.exception(timeout=_DASK_POLL_SECONDS)
            if future.status not in ("finished", "cancelled") and self._has_killed_twice():
                raise ChildProcessError("workers died twice on the same part of this job")
            if future.done():
                return future.result()

    def _has_killed_twice(self) -> bool:
        lost = [
            key
            for _, event in self._client.get_events("all")
            if event.get("action") == "remove-worker" and not event["expected"]
            for key in event["processing-tasks"]
            if str(key).startswith(self._prefix)
        ]
        return len(set(lost)) < len(lost)


def _in_batches(count: int, run: _PoolRun | _DaskRun, cancel: bool) -> Generator[Any, None, None]:
    """Yield the jobs' results in order, running the jobs in batches.

    Each batch is sized by the speed of the last. Few wait at a time, so memory is constant.
    """
    waiting: deque[Any] = deque()
    most_waiting = _BATCHES_A_WORKER * run.workers
    start, size = 0, 1
    try:
        while start < count or waiting:
            while start < count and len(waiting) < most_waiting:
                # The last batches are small, so that all workers finish together.
                stop = start + max(min(size, (count - start) // most_waiting), 1)
                waiting.append(run.submit(range(start, stop)))
                start = stop
            results, error, seconds = run.wait_for(waiting[0])
            waiting.popleft()
            yield from results
            if error:
                raise error
            size = int(len(results) * _BATCH_SECONDS / max(seconds, _BATCH_SECONDS / 32))
    finally:
        while cancel and waiting:
            # Cancel from the back of the queue, so that no freed worker starts a later batch.
            waiting.pop().cancel()


def _run_batch(job: Callable[[int], Any], numbers: range) -> _Batch:
    results, error, started = [], None, time.perf_counter()
    try:
        for number in numbers:
            # Results are added one at a time, to keep those before an error.
            results.append(job(number))
    except MinesweeperError as raised:
        error = _as_our_error(raised)
    return _Batch(results, error, time.perf_counter() - started)


def _as_our_error(error: MinesweeperError) -> MinesweeperError:
    """A plugin's own error class may not unpickle, so it travels as the class that it extends."""
    kinds = type(error).__mro__
    ours = next(kind for kind in kinds if kind.__module__.startswith("minesweeper_core."))
    return ours(str(error))  # type: ignore[no-any-return]
