"""Where cells are, and how many."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .errors import InvalidBoardError, OutOfBoundsError

MAX_CELLS = 16_777_216


class Position(NamedTuple):
    """A cell: column, then row, from 0 at the top left."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Spec:
    """The size of a board and its number of mines."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        cells = check_size(self.width, self.height)
        if type(self.mines) is not int or not 0 <= self.mines < cells:
            raise InvalidBoardError(
                f"a {self.width}x{self.height} board takes 0 to {cells - 1} mines, "
                f"not {self.mines!r}"
            )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    def neighbours(self, x: int, y: int) -> tuple[Position, ...]:
        """The cells that touch (x, y), in row order."""
        check_bounds(self, x, y)
        columns = range(max(x - 1, 0), min(x + 2, self.width))
        rows = range(max(y - 1, 0), min(y + 2, self.height))
        return tuple([Position(i, j) for j in rows for i in columns if i != x or j != y])


# Making and validating a Spec shows in the time of a small game, which needs it twice.
spec_of = lru_cache(maxsize=64, typed=True)(Spec)


def check_size(width: int, height: int) -> int:
    """The number of cells, if a board may have this size."""
    if type(width) is not int or width < 1:
        raise InvalidBoardError(f"the width must be a whole number, 1 or more, not {width!r}")
    if type(height) is not int or height < 1:
        raise InvalidBoardError(f"the height must be a whole number, 1 or more, not {height!r}")
    if width * height > MAX_CELLS:
        raise InvalidBoardError(
            f"a {width}x{height} board is too large: the limit is {MAX_CELLS:,} cells"
        )
    return width * height


def check_bounds(spec: Spec, x: int, y: int) -> None:
    if not (0 <= x < spec.width and 0 <= y < spec.height):
        raise off_board(spec.width, spec.height, x, y)


def off_board(width: int, height: int, x: int, y: int) -> OutOfBoundsError:
    return OutOfBoundsError(
        f"({x},{y}) is off the {width}x{height} board: "
        f"x runs from 0 to {width - 1} and y from 0 to {height - 1}"
    )
