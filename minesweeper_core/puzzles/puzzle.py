"""What a puzzle gives its solver."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ..engine.arguments import shown, whole
from ..engine.errors import InvalidArgumentError, InvalidBoardError
from ..engine.geometry import Position, Spec, check_position


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Puzzle:
    """A grid with some numbers given. Every other cell is hidden, and may hold a mine."""

    width: int
    height: int
    clues: Mapping[Position, int]
    """The given numbers, in row order. Read-only."""
    mines: int | None
    """The total, or None if it is not given."""

    def __init__(
        self, width: int, height: int, clues: Mapping[Any, int], mines: int | None = None
    ) -> None:
        spec = Spec(width, height, 0 if mines is None else mines)
        object.__setattr__(self, "width", spec.width)
        object.__setattr__(self, "height", spec.height)
        object.__setattr__(self, "clues", MappingProxyType(_checked(spec, clues)))
        object.__setattr__(self, "mines", None if mines is None else spec.mines)

    def __str__(self) -> str:
        """A line for each row, with `.` for a hidden cell."""
        rows = [["."] * self.width for _ in range(self.height)]
        for (x, y), number in self.clues.items():
            rows[y][x] = str(number)
        return "\n".join(map("".join, rows))

    def __repr__(self) -> str:
        clues = {(x, y): number for (x, y), number in self.clues.items()}
        return f"Puzzle({self.width}, {self.height}, {clues}, mines={self.mines})"

    def __hash__(self) -> int:
        return hash((self.width, self.height, *self.clues.items(), self.mines))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.width, self.height, dict(self.clues), self.mines)


def _checked(spec: Spec, clues: Mapping[Any, int]) -> dict[Position, int]:
    if not isinstance(clues, Mapping):
        raise InvalidArgumentError(f"clues must map each (x, y) to its number, not {shown(clues)}")
    numbers = {
        check_position(spec, cell, "a clue's cell"): whole(number, "a clue")
        for cell, number in clues.items()
    }
    for (x, y), number in numbers.items():
        if not 0 <= number <= 8:
            raise InvalidBoardError(f"the clue at ({x},{y}) must be 0 to 8, not {shown(number)}")
    return {cell: numbers[cell] for cell in sorted(numbers, key=lambda cell: (cell.y, cell.x))}
