"""Working on a Dask cluster."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from ... import MinesweeperError, UnknownPolicyError
from ...placement.policy import describe
from ...series.running import Result, on_executor
from ..output.terminal import UsageError, warn

CONNECT_SECONDS = 10
_NOT_FOUND = UsageError, UnknownPolicyError


@contextmanager
def on_cluster(
    job: Callable[[int], Result], count: int, address: str, files: Iterable[Path]
) -> Iterator[Iterator[Result]]:
    """If a worker dies, Dask gives its batches to another."""
    with _connect(address) as client:
        with _failures_named(address):
            for file in files:
                client.upload_file(str(file))
            threads = sum(client.nthreads().values())
        if not threads:
            warn(f"note: waiting for a worker to join the scheduler at {address}")
        results = on_executor(job, count, client.get_executor(pure=False), max(4 * threads, 32))
        with closing(results):
            yield _watched(results, address)


def _connect(address: str) -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise UsageError(
            "--scheduler needs the dask extra: pip install 'minesweeper-core[dask]'"
        ) from None
    # Dask logs a traceback for each failure that we report in a line.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        if not address.strip():  # Dask would choose one itself.
            raise ValueError("it is empty")
        asyncio.run(asyncio.wait_for(_greet(distributed, address), CONNECT_SECONDS))
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise UsageError(
            f"--scheduler takes an address such as tcp://host:8786, not {address!r}: {error}"
        ) from error
    except Exception as error:  # Another kind of server may answer with anything.
        why = (
            f"within {CONNECT_SECONDS} seconds" if isinstance(error, TimeoutError) else f"({error})"
        )
        raise ConnectionError(f"no Dask scheduler answered at {address} {why}") from error


async def _greet(distributed: Any, address: str) -> None:
    """A client's own timeout misses a server that takes the connection and then says nothing."""
    security = distributed.Security().get_connection_args("client")
    connection = await distributed.comm.connect(address, 2 * CONNECT_SECONDS, **security)
    await connection.close()


def _watched(results: Iterator[Result], address: str) -> Iterator[Result]:
    with _failures_named(address):
        yield from results


@contextmanager
def _failures_named(address: str) -> Iterator[None]:
    try:
        yield
    except CancelledError as error:
        raise ConnectionError(f"the scheduler at {address} dropped the work, or is gone") from error
    except Exception as error:
        # A bot or a policy that is not found there was found here.
        if isinstance(error, MinesweeperError) and not isinstance(error, _NOT_FOUND):
            raise
        raise ChildProcessError(
            f"the cluster at {address} failed with {describe(error).rstrip('.')}. "
            "Its scheduler and workers need the packages that are installed here"
        ) from error
