"""Where the mines are."""

from collections.abc import Iterable
from typing import Self

from .alphabet import Alphabet
from .arguments import pair, several, single_bytes
from .errors import InvalidBoardError
from .geometry import (
    Position,
    Spec,
    check_bounds,
    graph_of,
    off_board,
    plain_size,
    spec_of,
    tiling_argument,
)
from .graph import lanes_of
from .grid import find_all
from .tiling import SQUARE, Tiling

_TEXT = Alphabet(".*", "'*' for a mine and '.' for a safe cell")


class Layout:
    """Where the mines of a board are. Frozen and hashable."""

    __slots__ = ("_cells", "_mines", "_spec")

    def __init__(
        self,
        width: int,
        height: int,
        positions: Iterable[tuple[int, int]],
        *,
        tiling: Tiling = SQUARE,
    ) -> None:
        width, height = plain_size(width, height)
        cells = bytearray(width * height)
        for position in several(positions, "the mines"):
            x, y = pair(position, "a mine")
            if not (0 <= x < width and 0 <= y < height):
                raise off_board(width, height, x, y)
            if cells[y * width + x]:
                raise InvalidBoardError(f"the mine at ({x},{y}) is given twice")
            cells[y * width + x] = 1
        self._hold(width, height, bytes(cells), tiling)

    def _hold(self, width: int, height: int, cells: bytes, tiling: Tiling) -> None:
        self._spec = spec = spec_of(width, height, cells.count(1), tiling)
        if len(cells) != spec.width * spec.height or cells.translate(None, b"\0\1"):
            raise InvalidBoardError(
                f"a {width}x{height} layout takes {spec.width * spec.height} bytes, each 0 or 1"
            )
        self._cells = cells
        self._mines: frozenset[Position] | None = None

    @classmethod
    def from_bytes(
        cls, width: int, height: int, cells: bytes | bytearray, *, tiling: Tiling = SQUARE
    ) -> Self:
        """The inverse of `bytes(layout)`, and the fast way to build a large layout."""
        layout = cls.__new__(cls)
        cls._hold(layout, width, height, single_bytes(cells, "the cells"), tiling)
        return layout

    @classmethod
    def from_text(cls, rows: str, *, tiling: Tiling = SQUARE) -> Self:
        """Read rows of `*` and `.`, joined by newlines or slashes."""
        return cls.from_bytes(*_TEXT.read(rows), tiling=tiling)

    @property
    def spec(self) -> Spec:
        return self._spec

    @property
    def width(self) -> int:
        return self._spec.width

    @property
    def height(self) -> int:
        return self._spec.height

    @property
    def mines(self) -> frozenset[Position]:
        if self._mines is None:
            width = self.width
            self._mines = frozenset(
                Position(index % width, index // width) for index in find_all(self._cells, 1)
            )
        return self._mines

    def is_mine(self, x: int, y: int) -> bool:
        x, y = check_bounds(self._spec, x, y)
        return self._cells[y * self._spec.width + x] == 1

    def adjacent(self, x: int, y: int) -> int:
        """How many mines touch (x, y)."""
        width = self.width
        return sum(self._cells[j * width + i] for i, j in self._spec.neighbours(x, y))

    def __bytes__(self) -> bytes:
        """A byte a cell in row order: 1 for a mine, else 0."""
        return self._cells

    def __str__(self) -> str:
        return _TEXT.write(self._cells, self.width)

    def __repr__(self) -> str:
        rows = str(self).replace("\n", "/")
        return f"Layout.from_text({rows!r}{tiling_argument(self._spec.tiling)})"

    def __reduce__(self) -> tuple[object, ...]:
        return layout_of, (self._spec, self._cells)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        return self._spec == other._spec and self._cells == other._cells

    def __hash__(self) -> int:
        return hash((self._spec, self._cells))


def layout_of(spec: Spec, cells: bytes | bytearray) -> Layout:
    """The layout with these bytes, on the size and tiling of `spec`."""
    return Layout.from_bytes(spec.width, spec.height, cells, tiling=spec.tiling)


def on_tiling(layout: Layout | str, tiling: Tiling | None) -> Layout:
    """A layout on `tiling`, from rows of text or from a `Layout` that is already on that tiling."""
    if not isinstance(layout, Layout):
        return Layout.from_text(layout, tiling=tiling or SQUARE)
    spec = layout.spec
    if tiling and spec != spec_of(spec.width, spec.height, spec.mines, tiling):
        raise InvalidBoardError(f"the layout is on the tiling {spec.tiling}, not on {tiling}")
    return layout


def numbers_of(layout: Layout) -> bytes:
    """The number that each safe cell shows, a byte at each graph index. A mine counts itself."""
    graph = graph_of(layout.spec)
    return graph.unpack(graph.sums(lanes_of(graph.padded(bytes(layout)))))


def number_rows(layout: Layout) -> bytes:
    """`numbers_of`, with a byte a cell in row order."""
    return graph_of(layout.spec).rows(numbers_of(layout))
