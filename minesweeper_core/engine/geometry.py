"""Where cells are, and how many."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .arguments import pair, shown, whole
from .errors import (
    CoordinateTypeError,
    InvalidArgumentError,
    InvalidBoardError,
    OutOfBoundsError,
    SizeTypeError,
)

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
        width, height = plain_size(self.width, self.height)
        mines = _count(self.mines, "the number of mines")
        if not 0 <= mines < width * height:
            raise InvalidBoardError(
                f"a {width}x{height} board takes 0 to {width * height - 1} mines, "
                f"not {shown(mines)}"
            )
        object.__setattr__(self, "width", width)
        object.__setattr__(self, "height", height)
        object.__setattr__(self, "mines", mines)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    def neighbours(self, x: int, y: int) -> tuple[Position, ...]:
        """The cells that touch (x, y), in row order."""
        x, y = check_bounds(self, x, y)
        columns = range(max(x - 1, 0), min(x + 2, self.width))
        rows = range(max(y - 1, 0), min(y + 2, self.height))
        return tuple([Position(i, j) for j in rows for i in columns if i != x or j != y])


_known_spec = lru_cache(maxsize=64)(Spec)


def spec_of(width: int, height: int, mines: int) -> Spec:
    """`Spec`, remembered: checking one shows in the time of a small game, which needs it twice."""
    if type(width) is type(height) is type(mines) is int:
        return _known_spec(width, height, mines)
    return Spec(width, height, mines)


def plain_size(width: int, height: int) -> tuple[int, int]:
    """The width and height as plain ints, if a board may have this size."""
    width, height = _count(width, "the width"), _count(height, "the height")
    if width < 1 or height < 1:
        side, length = ("width", width) if width < 1 else ("height", height)
        raise InvalidBoardError(
            f"the {side} must be a whole number, 1 or more, not {shown(length)}"
        )
    if width * height > MAX_CELLS:
        raise InvalidBoardError(
            f"a {shown(width)}x{shown(height)} board is too large: the limit is {MAX_CELLS:,} cells"
        )
    return width, height


def check_size(width: int, height: int) -> int:
    """The number of cells, if a board may have this size."""
    width, height = plain_size(width, height)
    return width * height


def _count(value: int, name: str) -> int:
    """As `whole`, but True is no count."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        with suppress(InvalidArgumentError):
            return whole(value, name)
    raise SizeTypeError(f"{name} must be a whole number, not {shown(value)}")


def check_bounds(spec: Spec, x: int, y: int) -> tuple[int, int]:
    """The coordinates as plain ints, if they are on the board."""
    if type(x) is not int or type(y) is not int:
        _refuse_floats_off_the_board(spec, x, y)
        x, y = whole(x, "x"), whole(y, "y")
    if 0 <= x < spec.width and 0 <= y < spec.height:
        return x, y
    raise off_board(spec.width, spec.height, x, y) from None


def _refuse_floats_off_the_board(spec: Spec, x: object, y: object) -> None:
    """A host that divides pixels by the cell size may rely on `OutOfBoundsError` for these."""
    for value, length in (x, spec.width), (y, spec.height):
        if isinstance(value, float) and not 0 <= value < length:
            raise CoordinateTypeError(
                f"({shown(x)},{shown(y)}) is off the {spec.width}x{spec.height} board, "
                "and a coordinate must be a whole number"
            ) from None


def check_position(spec: Spec, position: object, name: str) -> Position:
    """A `Position` of plain ints from any (x, y) pair, if it is on the board."""
    return Position(*check_bounds(spec, *pair(position, name)))


def off_board(width: int, height: int, x: int, y: int) -> OutOfBoundsError:
    return OutOfBoundsError(
        f"({shown(x)},{shown(y)}) is off the {width}x{height} board: "
        f"x runs from 0 to {width - 1} and y from 0 to {height - 1}"
    )
