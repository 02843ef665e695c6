"""Sending a job to other processes: each run pickles its job once."""

import os
import pickle
import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any


class Outgoing:
    """A job that is pickled once at most, however many batches it goes with."""

    def __init__(self, job: Callable[[int], Any], dumps: Callable[[object], bytes]) -> None:
        self._job, self._dumps = job, dumps

    def __call__(self, number: int) -> Any:
        return self._job(number)

    @cached_property
    def _packed(self) -> tuple[bytes, bytes]:
        return os.urandom(16), self._dumps(self._job)

    def __reduce__(self) -> tuple[object, ...]:
        return _arrive, self._packed


@lru_cache(maxsize=2)
def _arrive(run: bytes, pickled: bytes) -> "Parcel":
    """The parcel for a run on this worker. The run's batches share it."""
    return Parcel(pickled)


class Parcel:
    """A pickled job on a worker. Each thread unpickles its own, since a bot may keep state."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self._jobs: dict[int, Callable[[int], Any]] = {}

    def __call__(self, number: int) -> Any:
        if (thread := threading.get_ident()) not in self._jobs:
            self._jobs[thread] = pickle.loads(self._pickled)
        return self._jobs[thread](number)

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Parcel, (self._pickled,)
