"""What the player knows."""

from dataclasses import dataclass
from typing import Self

from .alphabet import Alphabet
from .arguments import single_bytes
from .errors import InvalidBoardError
from .geometry import Position, Spec, check_bounds, spec_of
from .states import Cell, CellState

HIDDEN, FLAGGED, DETONATED = 9, 10, 11

CELLS = (
    *(Cell(CellState.REVEALED, count, False) for count in range(9)),
    Cell(CellState.HIDDEN),
    Cell(CellState.FLAGGED),
    Cell(CellState.REVEALED, None, True),
)

_TEXT = Alphabet("012345678HF*", "0 to 8, 'H' for hidden, 'F' for a flag and '*' for detonated")


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A snapshot of a board that holds no secret. `Game.view` gives one."""

    spec: Spec
    _cells: bytes

    @classmethod
    def from_bytes(cls, width: int, height: int, mines: int, cells: bytes | bytearray) -> Self:
        """The inverse of `bytes(view)`."""
        spec, cells = spec_of(width, height, mines), single_bytes(cells, "the cells")
        size = spec.width * spec.height
        if len(cells) != size or cells.translate(None, bytes(range(len(CELLS)))):
            raise InvalidBoardError(f"a {width}x{height} view takes {size} bytes, each 0 to 11")
        return cls(spec, cells)

    @classmethod
    def from_text(cls, rows: str, mines: int) -> Self:
        """Read rows of `0`-`8`, `H`, `F` and `*`, joined by newlines or slashes."""
        width, height, cells = _TEXT.read(rows)
        return cls(Spec(width, height, mines), cells)

    def cell(self, x: int, y: int) -> Cell:
        x, y = check_bounds(self.spec, x, y)
        return CELLS[self._cells[y * self.spec.width + x]]

    def __bytes__(self) -> bytes:
        """A byte a cell in row order: 0-8, 9 hidden, 10 flag, 11 detonated."""
        return self._cells

    def __str__(self) -> str:
        return _TEXT.write(self._cells, self.spec.width)

    def __repr__(self) -> str:
        rows = str(self).replace("\n", "/")
        return f"View.from_text({rows!r}, {self.spec.mines})"


def open_cells(view: View) -> list[Position]:
    """The cells that show a number, in row order."""
    width = view.spec.width
    return [Position(i % width, i // width) for i, code in enumerate(bytes(view)) if code < HIDDEN]
