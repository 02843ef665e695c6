"""What the player knows."""

from dataclasses import dataclass
from typing import Self

from .alphabet import Alphabet
from .arguments import single_bytes
from .errors import InvalidBoardError
from .geometry import Position, Spec, check_bounds, spec_of, tiling_argument
from .graph import MOST_NEIGHBOURS
from .states import Cell, CellState
from .tiling import SQUARE, Tiling

HIDDEN, FLAGGED, DETONATED = 9, 10, 11
NUMBERS = bytes(number + 3 * (number > 8) for number in range(MOST_NEIGHBOURS + 1))
"""The byte in a view for each number: 0-8 are themselves, and 9-14 become 12-17."""
DIGITS = "0123456789ABCDE"
"""The character that shows each number."""

CELLS = (
    *(Cell(CellState.REVEALED, count, False) for count in range(9)),
    Cell(CellState.HIDDEN),
    Cell(CellState.FLAGGED),
    Cell(CellState.REVEALED, None, True),
    *(Cell(CellState.REVEALED, count, False) for count in range(9, MOST_NEIGHBOURS + 1)),
)

_LEGEND = "'H' for hidden, 'F' for a flag and '*' for detonated"
_SQUARE_TEXT = Alphabet("012345678HF*", f"0 to 8, {_LEGEND}")
_TEXT = Alphabet(f"{DIGITS[:9]}HF*{DIGITS[9:]}", f"0 to 9, 'A' to 'E' for 10 to 14, {_LEGEND}")


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """A snapshot of a board that holds no secret. `Game.view` gives one."""

    spec: Spec
    _cells: bytes

    @classmethod
    def from_bytes(
        cls,
        width: int,
        height: int,
        mines: int,
        cells: bytes | bytearray,
        *,
        tiling: Tiling = SQUARE,
    ) -> Self:
        """The inverse of `bytes(view)`."""
        spec, cells = spec_of(width, height, mines, tiling), single_bytes(cells, "the cells")
        size, most = spec.width * spec.height, highest_byte(tiling)
        if len(cells) != size or cells.translate(None, bytes(range(most + 1))):
            raise InvalidBoardError(f"a {width}x{height} view takes {size} bytes, each 0 to {most}")
        return cls(spec, cells)

    @classmethod
    def from_text(cls, rows: str, mines: int, *, tiling: Tiling = SQUARE) -> Self:
        """Read rows of numbers, `H`, `F` and `*`, joined by newlines or slashes."""
        width, height, cells = (_SQUARE_TEXT if tiling is SQUARE else _TEXT).read(rows)
        return cls(Spec(width, height, mines, tiling=tiling), cells)

    def cell(self, x: int, y: int) -> Cell:
        x, y = check_bounds(self.spec, x, y)
        return CELLS[self._cells[y * self.spec.width + x]]

    def __bytes__(self) -> bytes:
        """A byte a cell in row order: 0-8, 9 hidden, 10 flag, 11 detonated, 12-17 for 9-14."""
        return self._cells

    def __str__(self) -> str:
        return _TEXT.write(self._cells, self.spec.width)

    def __repr__(self) -> str:
        rows = str(self).replace("\n", "/")
        return f"View.from_text({rows!r}, {self.spec.mines}{tiling_argument(self.spec.tiling)})"


def highest_byte(tiling: Tiling) -> int:
    """The highest value that a byte of a view can have."""
    return DETONATED if tiling is SQUARE else NUMBERS[-1]


def open_cells(view: View) -> list[Position]:
    """The cells that show a number, in row order."""
    width = view.spec.width
    return [
        Position(i % width, i // width) for i, code in enumerate(bytes(view)) if code in NUMBERS
    ]
