"""What a puzzle gives its solver."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ..engine.arguments import shown, whole
from ..engine.errors import InvalidArgumentError, InvalidBoardError
from ..engine.geometry import Position, Spec, check_position, tiling_argument
from ..engine.graph import MOST_NEIGHBOURS
from ..engine.tiling import SQUARE, Tiling
from ..engine.view import DIGITS
from ..tilings import load_tiling


@dataclass(frozen=True, slots=True, init=False, eq=False, repr=False)
class Puzzle:
    """A grid with some numbers given. Every other cell is hidden, and may hold a mine."""

    width: int
    height: int
    clues: Mapping[Position, int]
    """The given numbers, in row order. Read-only."""
    mines: int | None
    """The total, or None if it is not given."""
    tiling: Tiling

    def __init__(
        self,
        width: int,
        height: int,
        clues: Mapping[Any, int],
        mines: int | None = None,
        *,
        tiling: object = SQUARE,
    ) -> None:
        spec = Spec(width, height, 0 if mines is None else mines, tiling=load_tiling(tiling))
        object.__setattr__(self, "width", spec.width)
        object.__setattr__(self, "height", spec.height)
        object.__setattr__(self, "clues", MappingProxyType(_checked(spec, clues)))
        object.__setattr__(self, "mines", None if mines is None else spec.mines)
        object.__setattr__(self, "tiling", spec.tiling)

    def __str__(self) -> str:
        """A line for each row, with `.` for a hidden cell."""
        rows = [["."] * self.width for _ in range(self.height)]
        for (x, y), number in self.clues.items():
            rows[y][x] = DIGITS[number]
        return "\n".join(map("".join, rows))

    def __repr__(self) -> str:
        clues = {(x, y): number for (x, y), number in self.clues.items()}
        keywords = f"mines={self.mines}{tiling_argument(self.tiling)}"
        return f"Puzzle({self.width}, {self.height}, {clues}, {keywords})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (spec_of(self), self.clues, self.mines) == (spec_of(other), other.clues, other.mines)

    def __hash__(self) -> int:
        return hash((self.width, self.height, *self.clues.items(), self.mines))

    def __reduce__(self) -> tuple[object, ...]:
        return _puzzle_on, (spec_of(self), dict(self.clues), self.mines)


def spec_of(puzzle: Puzzle) -> Spec:
    """The puzzle's board, with no mines if it gives no total."""
    return Spec(puzzle.width, puzzle.height, puzzle.mines or 0, tiling=puzzle.tiling)


def _puzzle_on(spec: Spec, clues: Mapping[Position, int], mines: int | None) -> Puzzle:
    return Puzzle(spec.width, spec.height, clues, mines, tiling=spec.tiling)


def _checked(spec: Spec, clues: Mapping[Any, int]) -> dict[Position, int]:
    if not isinstance(clues, Mapping):
        raise InvalidArgumentError(f"clues must map each (x, y) to its number, not {shown(clues)}")
    numbers = {
        check_position(spec, cell, "a clue's cell"): whole(number, "a clue")
        for cell, number in clues.items()
    }
    most = 8 if spec.tiling is SQUARE else MOST_NEIGHBOURS
    for (x, y), number in numbers.items():
        if not 0 <= number <= most:
            raise InvalidBoardError(
                f"the clue at ({x},{y}) must be 0 to {most}, not {shown(number)}"
            )
    return {cell: numbers[cell] for cell in sorted(numbers, key=lambda cell: (cell.y, cell.x))}
