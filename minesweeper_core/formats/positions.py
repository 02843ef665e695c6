"""Positions: grids with unopened cells, such as `.mine` files."""

from ..engine.arguments import whole
from ..engine.errors import FormatError, InvalidArgumentError
from ..engine.geometry import Spec
from ..engine.view import View
from .decoding import decode, tidy
from .grids import Grid, read_grid
from .refusals import as_format_error, at_line

_LEGEND = "0 to 8, 'H' for a hidden cell and 'F' for a flag"
_UNOPENED = "HF?#@"
_SPELLINGS = {".": "0", " ": "0", "?": "H", "#": "H", "M": "H"}
# A lost game as we print it: every mine shows, '@' is the one that went off, 'X' a wrong flag.
_WHEN_LOST = _SPELLINGS | {"*": "H", "@": "*", "X": "F"}


def looks_like_position(data: str | bytes) -> bool:
    """Whether this is a grid with an unopened cell."""
    try:
        grid = read_grid(tidy(decode(data)), hash_rows=True)
    except FormatError:
        return False
    return grid.holds("HF?@") or (grid.holds("#") and not grid.holds("*"))


def read_position(data: str | bytes, mines: int | None = None) -> View:
    """Read a position. `mines` is the board's total, for a text that does not state it."""
    if isinstance(mines, bool):
        raise InvalidArgumentError(f"mines must be a whole number, not {mines}")
    mines = None if mines is None else whole(mines, "mines")
    grid = read_grid(tidy(decode(data)), hash_rows=True)
    spellings = _WHEN_LOST if grid.holds("@") else _SPELLINGS
    grid.check_alphabet("012345678HF*" + "".join(spellings), _LEGEND)
    if grid.holds("*") and not grid.holds(_UNOPENED):
        raise FormatError("this is a board, not a position: it shows its mines and hides no cell")
    cells = grid.cells.translate(str.maketrans(spellings)).encode()
    codes = cells.translate(bytes.maketrans(b"012345678HF*", bytes(range(12))))
    with as_format_error():
        return View.from_bytes(grid.width, grid.height, _total(grid, mines), codes)


def _total(grid: Grid, given: int | None) -> int:
    """The number of mines, once every size that is stated agrees with the grid and the caller."""
    for note in grid.page.notes:
        if len(note.size) == 3:
            with as_format_error(f"line {note.line}"):
                Spec(*note.size)
        if note.size[:2] not in ((), (grid.width, grid.height)):
            raise at_line(
                note.line,
                f"the header says {note.size[0]}x{note.size[1]}, "
                f"but the rows make {grid.width}x{grid.height}",
            )
        for stated in note.size[2:]:
            if given not in (None, stated):
                raise at_line(note.line, f"the header says {stated} mines, not {given}")
            given = stated
    if given is None:
        raise FormatError(
            "the position does not say how many mines the board has: give the number "
            "(--mines N in the command), or a first line WIDTHxHEIGHTxMINES, such as 30x16x99"
        )
    return given
