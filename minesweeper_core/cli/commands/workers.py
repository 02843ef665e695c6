"""The flags that spread a long series of jobs over processes, or over a Dask cluster."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

from typer import Option

from ...series import in_processes, on_cluster, run_series, usable_cores
from ..output.terminal import UsageError
from ..playing.signals import handling

Result = TypeVar("Result")

Jobs = Annotated[
    int, Option(min=0, help="How many processes; 0 means one per core. The results are the same.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]


@contextmanager
def in_order(
    job: Callable[[int], Result], count: int, jobs: int, scheduler: str | None
) -> Iterator[Iterator[Result]]:
    """`job(0)`, `job(1)` and so on, up to the first error. Leaving the block stops the work."""
    if scheduler is not None:
        if jobs != 1:
            raise UsageError("give --jobs or --scheduler, not both")
        work = on_cluster(job, count, scheduler)
    elif (workers := _workers(jobs, count)) > 1:
        work = in_processes(job, count, workers)
    else:
        yield run_series(job, count)
        return
    with handling("SIGTERM", lambda number: sys.exit(128 + number)), work as results:
        yield results


def _workers(jobs: int, count: int) -> int:
    if 1 in (jobs, count):
        return 1  # Skip `usable_cores`, which would import the process pool library, loky.
    cores = usable_cores()
    return min(jobs or cores, cores, count)
