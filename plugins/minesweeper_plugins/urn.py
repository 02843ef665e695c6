"""Laying and moving mines by weight: a layout is as likely as the product of its mines' weights.

Mines come in groups, such as a cell and its mirror images, and a group goes by its first cell.
Weights are kept as logarithms, so that no product overflows.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, fsum, inf, log
from random import Random
from typing import Protocol

from .sampling import Pools, draw, splits


class Grouping(Protocol):
    def cells(self, index: int, /) -> Collection[int]:
        """The indices of the cells that are mined together with this one, itself among them."""

    def __hash__(self) -> int: ...


class _SingleCells:
    def cells(self, index: int) -> tuple[int]:
        return (index,)


SINGLE_CELLS = _SingleCells()


class Urn:
    """The groups of one board, apart from those that weigh 0."""

    def __init__(self, weights: Sequence[float], groups: Grouping) -> None:
        self._groups = groups
        self._always: list[int] = []
        self._pools: Pools = defaultdict(dict)
        logs = [log(weight) if weight else -inf for weight in weights]
        for first in range(len(weights)):
            if first == min(cells := groups.cells(first)):
                total = fsum([logs[cell] for cell in cells])
                if total == inf:
                    self._always.append(first)
                elif total > -inf:
                    self._pools[len(cells)][first] = total

    def can_fill(self, mines: int) -> bool:
        forced = sum(len(self._groups.cells(first)) for first in self._always)
        return bool(splits(self._pools, mines - forced))

    def fill(self, cells: bytearray, mines: int, barred: Collection[int], rng: Random) -> bool:
        """Add groups that are not barred until there are `mines` in all, if that can be done."""
        self._mine(cells, [first for first in self._always if first not in barred])
        free = {
            size: {g: weight for g, weight in pool.items() if not cells[g] and g not in barred}
            for size, pool in self._pools.items()
        }
        drawn = draw(free, mines - cells.count(1), rng)
        self._mine(cells, drawn or [])
        return drawn is not None

    def _mine(self, cells: bytearray, firsts: list[int]) -> None:
        for first in firsts:
            for cell in self._groups.cells(first):
                cells[cell] = 1

    def move(
        self, cells: bytearray, barred: Collection[int], near: Sequence[int], rng: Random
    ) -> tuple[int, int] | None:
        """Choose a group to take mines from and a group to put them in, or None for no move.

        If possible, one of the two groups holds a cell of `near`.
        """
        firsts = (min(self._groups.cells(cell)) for cell in near if cell not in barred)
        movable = [first for first in firsts if first in self._pool_of(first)]
        movable = movable or [g for pool in self._pools.values() for g in pool if cells[g]]
        if not movable:
            return None
        chosen = _any(movable, rng)
        pool = self._pool_of(chosen)
        if cells[chosen]:
            # The mines may land where they were. Without that choice, a long run of moves would not
            # give each layout the chance that its weights call for.
            targets = [g for g in pool if not (cells[g] or g in barred) or g == chosen]
            return chosen, targets[_by_weight([pool[g] for g in targets], rng)]
        if not (mined := [g for g in pool if cells[g]]):
            return None
        source = _any(mined, rng)
        return (source, chosen) if _by_weight([pool[source], pool[chosen]], rng) else None

    def _pool_of(self, first: int) -> dict[int, float]:
        return self._pools.get(len(self._groups.cells(first)), {})


@lru_cache(maxsize=2)  # A search asks for the same urn at every step.
def urn_for(weights: tuple[float, ...], groups: Grouping = SINGLE_CELLS) -> Urn:
    return Urn(weights, groups)


def _any(groups: Sequence[int], rng: Random) -> int:
    return groups[int(rng.random() * len(groups))]


def _by_weight(logs: list[float], rng: Random) -> int:
    """A random index into `logs`, the logarithms of the weights to draw by."""
    heaviest = max(logs)
    sums = list(accumulate([exp(each - heaviest) for each in logs]))
    return bisect(sums, rng.random() * sums[-1])
