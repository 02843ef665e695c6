"""The `symmetric` policy: a board that mirrors itself."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, product
from typing import get_args

from minesweeper_core import (
    Layout,
    PlacementRequest,
    PolicyInfo,
    Position,
    Spec,
    UnsupportedBoardError,
    hookimpl,
)

from ..moves import move_one_mine
from ..urn import urn_for
from .orbits import Orbits, Symmetry, can_total, fill


@dataclass(frozen=True)
class Options:
    symmetry: Symmetry = field(
        default="rotate", metadata={"help": "A half turn, one mirror, or both mirrors"}
    )


def _examples(spec: Spec) -> list[dict[str, object]]:
    return [{"symmetry": symmetry} for symmetry in get_args(Symmetry)]


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "A board that mirrors itself",
        Options,
        examples=_examples,
        follows_weights=True,
        any_tiling=True,
    )


@hookimpl
def link_cells(spec: Spec, options: Options, cell: Position) -> list[tuple[int, int]]:
    orbit = Orbits.of(spec, options.symmetry).cells(cell.y * spec.width + cell.x)
    return [(index % spec.width, index // spec.width) for index in orbit]


@hookimpl
def check_board(
    spec: Spec, options: Options, first_click: str, weights: Mapping[Position, float]
) -> None:
    if options.symmetry not in (symmetries := _symmetries_of(spec)):
        remedy = f"use symmetry={' or '.join(symmetries)}" if symmetries else "none does"
        raise UnsupportedBoardError(
            f"symmetry={options.symmetry} does not map neighbours to neighbours on "
            f"{spec.width}x{spec.height} of the tiling {spec.tiling}: {remedy}"
        )
    _check_count(spec, options, first_click)
    if weights:
        flat = tuple(weights[Position(x, y)] for y in range(spec.height) for x in range(spec.width))
        if not urn_for(flat, Orbits.of(spec, options.symmetry)).can_fill(spec.mines):
            raise _does_not_add_up(spec, options, "the weights leave")


@lru_cache(maxsize=8)
def _symmetries_of(spec: Spec) -> list[Symmetry]:
    if spec.tiling.name == "square":
        return list(get_args(Symmetry))

    def holds(across: bool, down: bool) -> bool:
        def image(x: int, y: int) -> tuple[int, int]:
            return spec.width - 1 - x if across else x, spec.height - 1 - y if down else y

        return all(
            {image(*near) for near in spec.neighbours(*cell)} == set(spec.neighbours(*image(*cell)))
            for cell in spec.cells
        )

    rotate, across, down = holds(True, True), holds(True, False), holds(False, True)
    return list(compress(get_args(Symmetry), (rotate, across, down, across and down)))


def _does_not_add_up(spec: Spec, options: Options, leave: str) -> UnsupportedBoardError:
    return UnsupportedBoardError(
        f"with symmetry={options.symmetry}, the cells that {leave} on {spec.width}x{spec.height} "
        f"cannot hold exactly {spec.mines} symmetric mines: use another count"
    )


@lru_cache(maxsize=8)
def _check_count(spec: Spec, options: Options, first_click: str) -> None:
    orbits = Orbits.of(spec, options.symmetry)
    counts = orbits.counts()
    free = []  # For each first click that is tried, a count by size of the orbits left for mines.
    for x, y in _representative_clicks(spec):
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


def _representative_clicks(spec: Spec) -> Iterable[tuple[int, int]]:
    if spec.tiling.name != "square":
        return spec.cells
    return product(
        _representative_coordinates(spec.width), _representative_coordinates(spec.height)
    )


def _representative_coordinates(length: int) -> set[int]:
    """The coordinates worth testing as a first click: those near an edge or the mirror's axis.

    A click anywhere else keeps as many orbits free of mines as a click at one of these.
    """
    return {i for i in (0, 1, 2, *range(length // 2 - 3, length // 2 + 1)) if 0 <= i < length}


@hookimpl
def place_mines(request: PlacementRequest) -> Layout:
    spec = request.spec
    cells = bytearray(spec.width * spec.height)
    _fill(request, cells, ())
    return Layout.from_bytes(spec.width, spec.height, cells, tiling=spec.tiling)


@hookimpl
def repair_first_click(request: PlacementRequest, layout: Layout) -> Layout:
    """Move mines out of `keep_clear` in whole orbits, so that the board stays symmetric.

    If no choice of empty orbits holds exactly that many mines, draw the whole board again.
    """
    orbits = Orbits.of(request.spec, request.options.symmetry)
    barred = orbits.touching(request.keep_clear)
    cells = bytearray(bytes(layout))
    for first in barred:
        for index in orbits.cells(first):
            cells[index] = 0
    if not _fill(request, cells, barred):
        cells = bytearray(len(cells))
        if not _fill(request, cells, barred):
            raise _does_not_add_up(
                request.spec, request.options, "the weights and this click leave"
            )
    return Layout.from_bytes(layout.width, layout.height, cells, tiling=layout.spec.tiling)


def _fill(request: PlacementRequest, cells: bytearray, barred: Collection[int]) -> bool:
    """Add orbits that are not barred until no mine is missing, if that can be done."""
    orbits, mines = Orbits.of(request.spec, request.options.symmetry), request.spec.mines
    if request.weights:
        return urn_for(request.weights.flat, orbits).fill(cells, mines, barred, request.rng)
    return fill(cells, mines - cells.count(1), orbits, barred, request.rng)


@hookimpl
def vary_layout(request: PlacementRequest, layout: Layout) -> Layout:
    return move_one_mine(request, layout, Orbits.of(request.spec, request.options.symmetry))
