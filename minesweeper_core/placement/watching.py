"""Telling a host how a deal is going, and letting it cancel the deal."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from math import inf
from random import Random
from time import monotonic
from typing import Self, TypeAlias

from ..engine.arguments import function
from ..engine.layout import Layout
from .hookspecs import PlacementRequest

Watcher: TypeAlias = Callable[[float | None], object]
Deal: TypeAlias = Callable[[PlacementRequest], Layout]

_SECONDS_BETWEEN_CALLS = 0.01
_watchers: ContextVar[tuple[Watcher, ...]] = ContextVar("watchers", default=())


def watch_deals(callback: Watcher) -> AbstractContextManager[None]:
    """Inside the `with` block, every deal of this thread or task calls `callback(share)` often.

    `share` is how much of its budget the deal has spent, from 0 to 1, or None if there is no
    telling. Whatever the callback raises reaches the caller, and the game stays not started.
    """
    return _watched_by((*_watchers.get(), function(callback, "callback")))


@contextmanager
def _watched_by(watchers: tuple[Watcher, ...]) -> Iterator[None]:
    token = _watchers.set(watchers)
    try:
        yield
    finally:
        _watchers.reset(token)


def watched(deal: Deal, request: PlacementRequest) -> Layout:
    """`deal(request)`, with calls to whoever is watching."""
    watchers = _watchers.get()
    return _Watch(watchers).run(deal, request) if watchers else deal(request)


class MeteredRandom(Random):
    """Counts its draws, which tell how hard a policy works, and calls its listeners at each."""

    draws = 0
    _listeners: tuple[Callable[[], None], ...] = ()

    @classmethod
    def continuing(cls, rng: Random, *listeners: Callable[[], None]) -> Self:
        """A generator that goes on with the stream of `rng`, and has these listeners too."""
        metered = cls(0)
        metered.setstate(rng.getstate())
        metered._listeners = (*getattr(rng, "_listeners", ()), *listeners)
        return metered

    def random(self) -> float:
        self.draws += 1
        for listener in self._listeners:
            listener()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        for listener in self._listeners:
            listener()
        return super().getrandbits(k)


class _Cancelled(BaseException):
    """Unwinds a deal. It is no `Exception`, so neither our guards nor a policy's catch it."""


class _Watch:
    """One deal's calls to its watchers. The clock only spaces the calls out."""

    def __init__(self, watchers: tuple[Watcher, ...]) -> None:
        self._watchers = watchers
        self._share: float | None = None
        self._next_call = -inf
        self._error: BaseException | None = None

    def run(self, deal: Deal, request: PlacementRequest) -> Layout:
        rng = MeteredRandom.continuing(request.rng, self._tick)
        try:
            # A deal that the policy makes for itself is part of this one.
            with _watched_by((lambda _share: self._tick(),)):
                layout = deal(replace(request, rng=rng, report_progress=self._report))
                self._tick()
        except BaseException:
            if self._error is None:
                raise
        if self._error is not None:
            raise self._error
        return layout

    def _report(self, share: float | None) -> None:
        self._share = max(0.0, min(1.0, share)) if isinstance(share, int | float) else None
        self._tick()

    def _tick(self) -> None:
        if self._error is None and monotonic() >= self._next_call:
            self._next_call = inf  # No nested calls: a watcher may deal a board itself.
            try:
                for watcher in self._watchers:
                    watcher(self._share)
            except BaseException as error:
                self._error = error
            self._next_call = monotonic() + _SECONDS_BETWEEN_CALLS
        if self._error is not None:
            raise _Cancelled
