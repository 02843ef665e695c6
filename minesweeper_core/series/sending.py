"""Sending a job, and the files of its bots and policies, to other processes."""

import os
import pickle
import sys
import threading
import weakref
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

_module_numbers = count()


def load_module(path: str | Path) -> ModuleType:
    """Run a Python file as a module that is named after it, and that pickles as its source.

    No `import` finds the module, so two files of one name never meet, even on one worker.
    """
    path = Path(path).absolute()
    return _SourceModule(path.stem, str(path), path.read_bytes())


class _SourceModule(ModuleType):
    """Source travels where a module's objects may not: a lock, a cache, a loaded model."""

    __slots__ = ("__arguments",)

    def __init__(self, name: str, file: str, source: bytes) -> None:
        super().__init__(name)
        self.__arguments = name, file, source
        # Dataclasses and type hints look their module up in `sys.modules`. The code runs in one
        # with a name of its own, which stays there for as long as this copy of it lives.
        inner = ModuleType(f"{name}#{next(_module_numbers)}")
        inner.__file__ = file
        sys.modules[inner.__name__] = inner
        weakref.finalize(self, sys.modules.pop, inner.__name__, None)
        exec(compile(source, file, "exec", dont_inherit=True), vars(inner))
        vars(self).update(vars(inner), __name__=name)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self.__arguments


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
    """The batches of one run share a parcel. The next run gets a fresh one."""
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
