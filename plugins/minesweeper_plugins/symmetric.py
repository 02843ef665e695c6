"""The `symmetric` policy. Mines come in orbits: the 1, 2 or 4 cells that mirror one another."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Literal, get_args

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

Symmetry = Literal["rotate", "left-right", "top-bottom", "both"]


@dataclass(frozen=True)
class Options:
    symmetry: Symmetry = "rotate"


class Orbits:
    """The orbits of a board, each named by its first cell. Cells are indices in row order."""

    def __init__(self, spec: Spec, symmetry: Symmetry) -> None:
        self._board_width = spec.width
        self._width, self._height = spec.width, spec.height
        if symmetry == "rotate":  # A half turn mirrors the cells laid out in one row.
            self._width, self._height = spec.width * spec.height, 1
        self._mirror_x = symmetry != "top-bottom"
        self._mirror_y = symmetry in ("top-bottom", "both")

    def cells(self, index: int) -> set[int]:
        y, x = divmod(index, self._width)
        columns = (x, self._width - 1 - x) if self._mirror_x else (x,)
        rows = (y, self._height - 1 - y) if self._mirror_y else (y,)
        return {row * self._width + column for row in rows for column in columns}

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
    """The coordinates along an axis that stand for two cells, and those that stand for one."""
    half = length // 2
    return [(2, range(half)), (1, range(half, length - half))] if mirrored else [(1, range(length))]


def _can_total(mines: int, counts: Mapping[int, int]) -> bool:
    """Whether some of the orbits add up to `mines`. Each size divides the next: greed works."""
    if mines < 0:
        return False
    for size in (4, 2, 1):
        mines -= size * min(counts[size], mines // size)
    return mines == 0


def _fill(cells: bytearray, mines: int, orbits: Orbits, barred: Iterable[int], rng: Random) -> bool:
    """Add random empty orbits, none of them barred, to a total of `mines`, if that can be done."""
    pools, skip = orbits.by_size(), set(barred)
    if skip:
        pools = {
            size: array("i", (first for first in pool if not cells[first] and first not in skip))
            for size, pool in pools.items()
        }
    counts = {size: len(pool) for size, pool in pools.items()}
    if not _can_total(mines, counts):
        return False
    while mines:
        sizes = [
            size
            for size, count in counts.items()
            if count and _can_total(mines - size, counts | {size: count - 1})
        ]
        pick = int(rng.random() * sum(counts[size] for size in sizes))
        for size in sizes:
            if pick < counts[size]:
                break
            pick -= counts[size]
        for index in orbits.cells(pools[size][pick]):
            cells[index] = 1
        counts[size] -= 1
        pools[size][pick] = pools[size][counts[size]]
        mines -= size
    return True


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board that mirrors itself",
        Options,
        examples=lambda spec: [{"symmetry": symmetry} for symmetry in get_args(Symmetry)],
    )


@hookimpl
def check_board(spec: Spec, options: Options, first_click: str) -> None:
    orbits = Orbits(spec, options.symmetry)
    counts = orbits.counts()
    free = []  # The orbits left by each kind of click. Only edges and axes make clicks differ.
    for x, y in product(_telling_coordinates(spec.width), _telling_coordinates(spec.height)):
        clear = [(x, y), *spec.neighbours(x, y)] if first_click == "opening" else [(x, y)]
        free.append(counts - Counter(orbits.touching(clear).values()))

    def servable(mines: int) -> bool:
        return all(_can_total(mines, left) for left in free)

    if servable(spec.mines):
        return
    room = min(sum(size * count for size, count in left.items()) for left in free)
    below = next(mines for mines in range(min(spec.mines, room), -1, -1) if servable(mines))
    above = [mines for mines in range(spec.mines, min(spec.mines + 4, room + 1)) if servable(mines)]
    nearest = " or ".join(str(mines) for mines in (below, *above[:1]))
    why = (
        "would force a mine onto a cell that may be the first click"
        if _can_total(spec.mines, counts)
        else "cannot be symmetric"
    )
    raise UnsupportedBoardError(
        f"with symmetry={options.symmetry}, a count of {spec.mines} on "
        f"{spec.width}x{spec.height} {why}: use {nearest} mines"
    )


def _telling_coordinates(length: int) -> set[int]:
    return {i for i in (0, 1, 2, *range(length // 2 - 3, length // 2 + 1)) if 0 <= i < length}


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    spec = request.spec
    cells = bytearray(spec.width * spec.height)
    _fill(cells, spec.mines, Orbits(spec, request.options.symmetry), (), request.rng)
    return Layout.from_bytes(spec.width, spec.height, cells)


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> Layout:
    """Move whole orbits. If no empty ones add up to those moved, draw the board again."""
    orbits = Orbits(request.spec, request.options.symmetry)
    barred = orbits.touching(request.keep_clear)
    cells = bytearray(bytes(layout))
    for first in barred:
        for index in orbits.cells(first):
            cells[index] = 0
    if not _fill(cells, request.spec.mines - cells.count(1), orbits, barred, request.rng):
        cells = bytearray(len(cells))
        _fill(cells, request.spec.mines, orbits, barred, request.rng)
    return Layout.from_bytes(layout.width, layout.height, cells)
