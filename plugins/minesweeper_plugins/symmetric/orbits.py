"""Orbits: the 1, 2 or 4 cells that mirror one another, and so are mined together."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse, product
from random import Random
from typing import Literal, Self

from minesweeper_core import Spec

Symmetry = Literal["rotate", "left-right", "top-bottom", "both"]


@dataclass(frozen=True)
class Orbits:
    """The orbits of a board, each named by its first cell. Cells are indices in row order."""

    _board_width: int
    _width: int
    _height: int
    _mirror_x: bool
    _mirror_y: bool

    @classmethod
    def of(cls, spec: Spec, symmetry: Symmetry) -> Self:
        # A half turn reverses the order of the cells, so treat the board as one long, mirrored row.
        size = (spec.width * spec.height, 1) if symmetry == "rotate" else (spec.width, spec.height)
        return cls(spec.width, *size, symmetry != "top-bottom", symmetry in ("top-bottom", "both"))

    def cells(self, index: int) -> set[int]:
        y, x = divmod(index, self._width)
        across = self._width - 1 - 2 * x if self._mirror_x else 0
        down = (self._height - 1 - 2 * y) * self._width if self._mirror_y else 0
        return {index, index + across, index + down, index + across + down}

    def touching(self, positions: Iterable[tuple[int, int]]) -> dict[int, int]:
        """The orbits that hold these positions, with their sizes."""
        orbits = (self.cells(y * self._board_width + x) for x, y in positions)
        return {min(orbit): len(orbit) for orbit in orbits}

    def counts(self) -> Counter[int]:
        """How many orbits there are of each size."""
        counts: Counter[int] = Counter()
        for size, columns, rows in self._blocks():
            counts[size] += len(columns) * len(rows)
        return counts

    def by_size(self) -> dict[int, "array[int]"]:
        pools = {size: array("i") for size in (1, 2, 4)}
        for size, columns, rows in self._blocks():
            for y in rows:
                pools[size].extend(
                    range(y * self._width + columns.start, y * self._width + columns.stop)
                )
        return pools

    def _blocks(self) -> Iterator[tuple[int, range, range]]:
        for (across, columns), (down, rows) in product(
            _halves(self._width, self._mirror_x), _halves(self._height, self._mirror_y)
        ):
            yield across * down, columns, rows


def _halves(length: int, mirrored: bool) -> list[tuple[int, range]]:
    """The coordinates of orbits along one axis, as (cells per coordinate, range) pairs.

    With a mirror, a coordinate in the first half stands for two cells, and the middle for one.
    """
    half = length // 2
    return [(2, range(half)), (1, range(half, length - half))] if mirrored else [(1, range(length))]


def can_total(mines: int, counts: Mapping[int, int]) -> bool:
    """Whether some of the orbits add up to `mines`.

    Each size divides the next, so it is enough to take the largest orbits first.
    """
    if mines < 0:
        return False
    for size in (4, 2, 1):
        mines -= size * min(counts[size], mines // size)
    return mines == 0


def fill(cells: bytearray, mines: int, orbits: Orbits, barred: Iterable[int], rng: Random) -> bool:
    """Add random empty orbits, none of them barred, to a total of `mines`, if that can be done."""
    pools = orbits.by_size()
    if barred:
        taken = cells.copy()
        for first in barred:
            taken[first] = 1
        pools = {
            size: array("i", filterfalse(taken.__getitem__, pool)) for size, pool in pools.items()
        }
    if not can_total(mines, {size: len(pool) for size, pool in pools.items()}):
        return False
    pool, *others = sorted(pools.values(), key=len, reverse=True)
    mixed = any(others)  # Only with mixed sizes can a pick make the total unreachable.
    while mines:
        if mixed:
            pool, pick = _pick(_usable(pools, mines), rng)
        else:
            pick = int(rng.random() * len(pool))
        for index in orbits.cells(pool[pick]):
            cells[index] = 1
            mines -= 1
        pool[pick] = pool[-1]
        pool.pop()
    return True


def _pick(pools: list["array[int]"], rng: Random) -> tuple["array[int]", int]:
    """One of the lists of orbits and an index in it, with every orbit as likely as any other."""
    pick = int(rng.random() * sum(map(len, pools)))
    for pool in pools:
        if pick < len(pool):
            break
        pick -= len(pool)
    return pool, pick


def _usable(pools: Mapping[int, "array[int]"], mines: int) -> list["array[int]"]:
    """The pools that can give the next orbit, and still leave a way to make up the total."""
    counts = {size: len(pool) for size, pool in pools.items()}
    return [
        pool
        for size, pool in pools.items()
        if pool and can_total(mines - size, counts | {size: len(pool) - 1})
    ]
