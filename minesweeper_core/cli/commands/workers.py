"""Spreading a long series of jobs over processes, or over a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Option

from ...series.running import Result
from ..output.terminal import UsageError

Jobs = Annotated[int, Option(min=0, help="Processes; 0 is one a core. No result changes.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]


def in_order(
    job: Callable[[int], Result],
    count: int,
    jobs: int,
    scheduler: str | None,
    files: Iterable[Path] = (),
) -> AbstractContextManager[Iterator[Result]]:
    """`job(0)`, `job(1)` and so on, up to the first error: just what one process would give.

    Leaving the `with` block stops the work. `files` are modules that a cluster must be sent.
    """
    if scheduler is not None:
        if jobs != 1:
            raise UsageError("give --jobs or --scheduler, not both")
        from ..parallel.cluster import on_cluster

        return on_cluster(job, count, scheduler, files)
    cores = os.cpu_count() or 1
    workers = min(jobs or cores, cores, count)
    if workers == 1:
        return nullcontext(map(job, range(count)))
    from ..parallel.processes import in_processes

    return in_processes(job, count, workers)
