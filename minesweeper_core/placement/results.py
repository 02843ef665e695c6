"""Reading what a hook returned. Each function raises `BadResultError` for what it cannot use."""

from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index
from typing import Any, NamedTuple, SupportsFloat

from ..engine.arguments import shown
from ..engine.errors import InvalidBoardError, OutOfBoundsError
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout

# A hook may name a cell again and again, as for each of its neighbours, but not for ever.
_MOST_MENTIONS = 100


class BadResultError(Exception):
    """A hook's result is unusable. The message continues a sentence that the hook's name starts."""


class Verdict(NamedTuple):
    distance: int
    """How far a judged layout is from being accepted; 0 accepts it."""
    at_fault: frozenset[Position] = frozenset()

    def plus(self, other: "Verdict") -> "Verdict":
        return Verdict(self.distance + other.distance, self.at_fault | other.at_fault)


def read_mines(spec: Spec, result: object) -> Layout | list[Position]:
    """The mines, before their count and their places are checked."""
    if isinstance(result, Layout):
        return result
    # Reading one mine too many shows a surplus, and stops an endless iterator.
    return _positions(result, spec.mines + 1, "a mine", "a Layout or (x, y) pairs of ints")


def read_layout(spec: Spec, result: object) -> Layout:
    mines = read_mines(spec, result)
    if isinstance(mines, Layout):
        if mines.spec is not spec and mines.spec != spec:
            is_retiled = mines.spec.tiling != spec.tiling
            remedy = ": give Layout the keyword tiling=request.spec.tiling" * is_retiled
            raise BadResultError(f"gave a {mines.spec} board, not {spec}{remedy}")
        return mines
    if len(mines) != spec.mines:
        count = f"more than {spec.mines}" if len(mines) > spec.mines else len(mines)
        raise BadResultError(f"gave {count} mines for a {spec} board")
    try:
        return Layout(spec.width, spec.height, mines, tiling=spec.tiling)
    except (InvalidBoardError, OutOfBoundsError) as error:
        raise BadResultError(f"gave bad mines: {error}") from error


def read_cells(spec: Spec, result: object) -> frozenset[Position]:
    most = _MOST_MENTIONS * spec.width * spec.height
    cells = _positions(result, most + 1, "a cell", "(x, y) pairs of ints")
    if len(cells) > most:
        raise BadResultError(f"gave more than {most:,} cells")
    for x, y in cells:
        _index_on(spec, x, y)
    return frozenset(cells)


def read_verdict(spec: Spec, result: Any) -> Verdict:
    if isinstance(result, Iterable) and not isinstance(result, str | bytes):
        at_fault = read_cells(spec, result)
        return Verdict(len(at_fault), at_fault)
    if hasattr(result, "__index__") and not isinstance(result, bool) and index(result) >= 0:
        return Verdict(index(result))
    raise BadResultError(
        f"returned {shown(result)}, not a distance: return the int 0 to accept a layout, or else "
        "how far off it is, or the cells at fault"
    )


def read_weights(spec: Spec, result: object) -> dict[int, float]:
    """The weights by each cell's index in row order."""
    if not isinstance(result, Mapping):
        raise BadResultError(f"returned {shown(result)}, not a mapping from (x, y) to a weight")
    weights = {}
    for cell, weight in result.items():
        x, y = _position(cell, "a cell", "(x, y) pairs of ints")
        is_number = type(weight) in (float, int) or isinstance(weight, SupportsFloat)
        if not (is_number and weight >= 0):
            raise BadResultError(
                f"gave ({x},{y}) the weight {shown(weight)}: give a number from 0 to math.inf"
            )
        weights[_index_on(spec, x, y)] = float(weight)
    return weights


def _positions(result: object, most: int, noun: str, wanted: str) -> list[Position]:
    if not isinstance(result, Iterable) or isinstance(result, str | bytes):
        raise BadResultError(f"returned {shown(result)}, not {wanted}")
    return [_position(item, noun, wanted) for item in islice(result, most)]


def _position(item: Any, noun: str, wanted: str) -> Position:
    try:
        x, y = item
        return Position(index(x), index(y))
    except (TypeError, ValueError) as error:
        raise BadResultError(f"gave {shown(item)} as {noun}: give {wanted}") from error


def _index_on(spec: Spec, x: int, y: int) -> int:
    if not (0 <= x < spec.width and 0 <= y < spec.height):
        raise BadResultError(
            f"gave ({shown(x)},{shown(y)}), which is off the {spec.width}x{spec.height} board"
        )
    return y * spec.width + x
