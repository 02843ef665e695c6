"""Running a series on a Dask cluster."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import Any

from ..engine.errors import InvalidOptionError, MinesweeperError, UnknownPolicyError
from ..placement import describe
from .running import Result, run_series

CONNECT_SECONDS = 10


@contextmanager
def on_cluster(
    job: Callable[[int], Result], count: int, address: str
) -> Iterator[Iterator[Result]]:
    """`run_series` on the scheduler at this address. Leaving the block drops the work there."""
    with _connect(address) as client, closing(_results(job, count, client, address)) as results:
        yield results


def _results(
    job: Callable[[int], Result], count: int, client: Any, address: str
) -> Generator[Result, None, None]:
    from concurrent.futures import CancelledError

    try:
        if not client.nthreads():
            warnings.warn(f"waiting for a worker to join the scheduler at {address}", stacklevel=1)
        yield from run_series(job, count, client.get_executor())
    except CancelledError as error:
        raise ConnectionError(f"the scheduler at {address} dropped the work, or is gone") from error
    except ChildProcessError:
        raise
    except Exception as error:
        # The policy was found here, so if it is unknown there, the cluster is at fault.
        if isinstance(error, MinesweeperError) and not isinstance(error, UnknownPolicyError):
            raise
        raise ChildProcessError(
            f"the cluster at {address} failed with {describe(error).rstrip('.')}. "
            "Its scheduler and workers need the packages that are installed here"
        ) from error


def _connect(address: str) -> Any:
    import asyncio
    import logging

    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InvalidOptionError(
            "a scheduler needs the dask extra: pip install 'minesweeper-core[dask]'"
        ) from None
    # Silence Dask, which logs a traceback for each failure that we report in one line.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        if not address.strip():  # Given no address, Dask would choose one itself.
            raise ValueError("it is empty")
        asyncio.run(asyncio.wait_for(_probe(distributed, address), CONNECT_SECONDS))
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InvalidOptionError(
            f"a scheduler takes an address such as tcp://host:8786, not {address!r}: {error}"
        ) from error
    except Exception as error:  # Another kind of server may answer with anything.
        why = (
            f"within {CONNECT_SECONDS} seconds" if isinstance(error, TimeoutError) else f"({error})"
        )
        raise ConnectionError(f"no Dask scheduler answered at {address} {why}") from error


async def _probe(distributed: Any, address: str) -> None:
    """Connect to the scheduler and hang up, so that the caller can put a time limit on it.

    A client's own timeout misses a server that takes the connection and then says nothing.
    """
    security = distributed.Security().get_connection_args("client")
    connection = await distributed.comm.connect(address, 2 * CONNECT_SECONDS, **security)
    await connection.close()
