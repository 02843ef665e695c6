"""Where cells are, and how many."""

from contextlib import suppress
from dataclasses import KW_ONLY, InitVar, dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from .arguments import pair, shown, whole
from .errors import InvalidArgumentError, InvalidBoardError, OutOfBoundsError, SizeTypeError
from .graph import Graph
from .grid import Position as Position
from .tiling import SQUARE, Outline, Tiles, Tiling, self_contained, tiles_of

MAX_CELLS = 16_777_216


@dataclass(frozen=True, eq=False, repr=False)
class Spec:
    """The size of a board, its number of mines, and its tiling."""

    width: int
    height: int
    mines: int
    _: KW_ONLY
    if TYPE_CHECKING:
        tiling: Tiling = SQUARE
        _tiles: ClassVar[Tiles]
    else:
        # As an InitVar, the tiling is left out of `asdict` and `astuple`, but `replace` keeps it.
        tiling: InitVar[Tiling] = SQUARE

    def __post_init__(self, tiling: Tiling) -> None:  # type: ignore[override]
        width, height = plain_size(self.width, self.height)
        mines = _count(self.mines, "the number of mines")
        if not 0 <= mines < width * height:
            raise InvalidBoardError(
                f"a {width}x{height} board takes 0 to {width * height - 1} mines, "
                f"not {shown(mines)}"
            )
        if not isinstance(tiling, Tiling):
            raise InvalidArgumentError(
                f"tiling must be a Tiling, as load_tiling gives, not {shown(tiling)}"
            )
        tiles = tiles_of(tiling, width, height)
        for name, value in (
            ("width", width),
            ("height", height),
            ("mines", mines),
            ("tiling", tiling),
            ("_tiles", tiles),
        ):
            object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Spec):
            return NotImplemented
        return (self.mines, self._tiles) == (other.mines, other._tiles)

    def __hash__(self) -> int:
        return hash((self.width, self.height, self.mines))

    def __str__(self) -> str:
        tiling = "" if self.tiling is SQUARE else f"@{self.tiling}"
        return f"{self.width}x{self.height}{tiling}/{self.mines}"

    def __repr__(self) -> str:
        size = f"width={self.width}, height={self.height}"
        return f"Spec({size}, mines={self.mines}{tiling_argument(self.tiling)})"

    def __reduce__(self) -> tuple[object, ...]:
        tiling = self_contained(self.tiling, self._tiles)
        return spec_of, (self.width, self.height, self.mines, tiling)

    def __copy__(self) -> "Spec":
        return self

    def __deepcopy__(self, memo: object) -> "Spec":
        return self

    @property
    def cells(self) -> tuple[Position, ...]:
        """Every cell, in row order. Built on each read."""
        return tuple([Position(x, y) for y in range(self.height) for x in range(self.width)])

    def neighbours(self, x: int, y: int) -> tuple[Position, ...]:
        """The cells that the number on (x, y) counts, in row order."""
        return self._tiles.graph.neighbours(*check_bounds(self, x, y))

    def outline(self, x: int, y: int) -> Outline:
        """The corners of (x, y), in order round it. As for cells, y grows downward."""
        return self._tiles.outline(*check_bounds(self, x, y))


def graph_of(spec: Spec) -> Graph:
    return spec._tiles.graph  # noqa: SLF001


def tiling_argument(tiling: Tiling) -> str:
    """The `tiling=` argument that ends a `repr`, or "" for squares."""
    return "" if tiling is SQUARE else f", tiling=load_tiling({tiling.name!r})"


@lru_cache(maxsize=64)
def _known_spec(width: int, height: int, mines: int, tiling: Tiling) -> Spec:
    return Spec(width, height, mines, tiling=tiling)


def spec_of(width: int, height: int, mines: int, tiling: Tiling = SQUARE) -> Spec:
    """A cached `Spec`. Checking a spec takes a noticeable share of a small game's time."""
    if type(width) is type(height) is type(mines) is int and isinstance(tiling, Tiling):
        return _known_spec(width, height, mines, tiling)
    return Spec(width, height, mines, tiling=tiling)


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
    """A plain int, as from `whole`, except that True and False are refused."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        with suppress(InvalidArgumentError):
            return whole(value, name)
    raise SizeTypeError(f"{name} must be a whole number, not {shown(value)}")


def check_bounds(spec: Spec, x: int, y: int) -> tuple[int, int]:
    """The coordinates as plain ints, if they are on the board."""
    if type(x) is not int or type(y) is not int:
        x, y = whole(x, "x"), whole(y, "y")
    if 0 <= x < spec.width and 0 <= y < spec.height:
        return x, y
    raise off_board(spec.width, spec.height, x, y) from None


def check_position(spec: Spec, position: object, name: str) -> Position:
    """A `Position` of plain ints from any (x, y) pair, if it is on the board."""
    return Position(*check_bounds(spec, *pair(position, name)))


def off_board(width: int, height: int, x: int, y: int) -> OutOfBoundsError:
    return OutOfBoundsError(
        f"({shown(x)},{shown(y)}) is off the {width}x{height} board: "
        f"x runs from 0 to {width - 1} and y from 0 to {height - 1}"
    )
