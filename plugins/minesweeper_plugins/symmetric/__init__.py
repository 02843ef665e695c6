"""The `symmetric` policy: a board that mirrors itself."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import get_args

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

from ..moves import BARRED, EMPTY, MINE, any_cell
from .orbits import Orbits, Symmetry, can_total, fill


@dataclass(frozen=True)
class Options:
    symmetry: Symmetry = "rotate"


def _examples(spec: Spec) -> list[dict[str, object]]:
    return [{"symmetry": symmetry} for symmetry in get_args(Symmetry)]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board that mirrors itself",
        Options,
        examples=_examples,
    )


@hookimpl
def check_board(spec: Spec, options: Options, first_click: str) -> None:
    orbits = Orbits(spec, options.symmetry)
    counts = orbits.counts()
    free = []  # The orbits that each kind of click leaves.
    for x, y in product(
        _representative_coordinates(spec.width), _representative_coordinates(spec.height)
    ):
        clear = [(x, y), *spec.neighbours(x, y)] if first_click == "opening" else [(x, y)]
        free.append(counts - Counter(orbits.touching(clear).values()))

    def servable(mines: int) -> bool:
        return all(can_total(mines, left) for left in free)

    if servable(spec.mines):
        return
    room = min(sum(size * count for size, count in left.items()) for left in free)
    below = next(mines for mines in range(min(spec.mines, room), -1, -1) if servable(mines))
    above = [mines for mines in range(spec.mines, min(spec.mines + 4, room + 1)) if servable(mines)]
    nearest = " or ".join(str(mines) for mines in (below, *above[:1]))
    why = (
        "would force a mine onto a cell that may be the first click"
        if can_total(spec.mines, counts)
        else "cannot be symmetric"
    )
    raise UnsupportedBoardError(
        f"with symmetry={options.symmetry}, a count of {spec.mines} on "
        f"{spec.width}x{spec.height} {why}: use {nearest} mines"
    )


def _representative_coordinates(length: int) -> set[int]:
    """Those near an edge or the axis. A click anywhere else clears as many orbits as one here."""
    return {i for i in (0, 1, 2, *range(length // 2 - 3, length // 2 + 1)) if 0 <= i < length}


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    spec = request.spec
    cells = bytearray(spec.width * spec.height)
    fill(cells, spec.mines, Orbits(spec, request.options.symmetry), (), request.rng)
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
    if not fill(cells, request.spec.mines - cells.count(1), orbits, barred, request.rng):
        cells = bytearray(len(cells))
        fill(cells, request.spec.mines, orbits, barred, request.rng)
    return Layout.from_bytes(layout.width, layout.height, cells)


@hookimpl
def vary_layout(request: PlacementRequest, layout: Layout) -> Layout:
    """Move one orbit onto an empty one of its size. If the two drawn differ in size, none moves."""
    orbits = Orbits(request.spec, request.options.symmetry)
    cells = bytearray(bytes(layout))
    marked = cells.copy()
    for x, y in request.keep_clear:
        for index in orbits.cells(y * layout.width + x):
            marked[index] = BARRED[0]
    source, target = any_cell(marked, MINE, request.rng), any_cell(marked, EMPTY, request.rng)
    if source is None or target is None or len(orbits.cells(source)) != len(orbits.cells(target)):
        return layout
    for index in orbits.cells(source) | orbits.cells(target):
        cells[index] ^= 1
    return Layout.from_bytes(layout.width, layout.height, cells)
