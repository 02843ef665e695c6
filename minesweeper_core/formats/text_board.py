"""A board as a grid of text: which cells are mines, and whether the rest agrees with them."""

import re

from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from .board_file import BoardFile
from .grids import Grid, not_a_cell, read_grid
from .grids.table import Note
from .refusals import as_format_error, at_line

_LEGEND = "'*' for a mine and '.' for a safe cell"
MINES = ("*", "M", "9", "-1")
_MARKED, _NUMBERS = (*MINES, "F"), "012345678"
_START = re.compile(
    r"[#/\s]*+start(?: at| cell)?[\s:=(\[]*+(\d{1,9})[\s,;\"]++(\d{1,9})[\s)\]]*+", re.IGNORECASE
)
_FIELD = re.compile(r"(width|height|mines): *+(\d{1,9})", re.IGNORECASE)


def read(text: str) -> BoardFile:
    grid = read_grid(text)
    _check_it_is_no_position(grid)
    if stranger := grid.first(lambda symbol: symbol not in (*_MARKED, *_NUMBERS, *"H?. ")):
        line, cell = stranger
        two_meanings = f"{cell!r} is a mine to some and a hidden cell to others"
        problem = two_meanings if cell in ("x", "X") else not_a_cell(cell)
        raise at_line(line, f"{problem}; write {_LEGEND}")
    has_ones_for_mines = grid.symbols <= {"0", "1"} or grid.symbols == {"1", " "}
    mines = ("1",) if has_ones_for_mines else _MARKED
    with as_format_error():
        layout = Layout.from_bytes(grid.width, grid.height, grid.where(mines))
    if not has_ones_for_mines and grid.holds(*"123456789F"):  # Else 0 may be any safe cell.
        for line, x, y, stated, counted in grid.miscounts(_NUMBERS, mines):
            raise at_line(line, f"the cell at ({x},{y}) says {stated}, but touches {counted} mines")
    for note in grid.table.notes:
        _check_note(note, layout)
    grid.total(layout.spec.mines)
    board = with_start(BoardFile(layout), grid.table.start)
    grid.warn()
    return board


def write(board: BoardFile) -> str:
    start = f"# start {board.start.x},{board.start.y}\n" if board.start else ""
    return f"{start}{board.layout}"


def with_start(board: BoardFile, note: Note | None) -> BoardFile:
    """The board, with the start cell that a note states."""
    if note is None:
        return board
    if not (match := _START.fullmatch(note.text)):
        raise at_line(note.line, "write the start cell as '# start X,Y'")
    start = Position(int(match[1]), int(match[2]))
    if board.start not in (None, start):
        raise at_line(note.line, "the board below has another start cell")
    with as_format_error(f"line {note.line}"):
        return BoardFile(board.layout, start)


def _check_it_is_no_position(grid: Grid) -> None:
    """Unopened cells are known to be safe only if the stated count of mines is used up."""
    if not grid.holds(*"H?#@") or (grid.symbols >= {"#", "*"} and not grid.holds("@")):
        return  # Beside '*', a '#' is refused as no cell.
    marked, stated = sum(grid.where(_MARKED)), grid.table.size[2:]
    if grid.holds("#", "@") or stated != (marked,):
        detail = f"; it marks {marked} of {stated[0]}" if stated and marked else ""
        raise FormatError(
            f"this is a position, not a board: it does not say where the mines are{detail}"
        )


def _check_note(note: Note, layout: Layout) -> None:
    """A width, height or count of mines that a note states must be that of the grid."""
    stated = dict(zip(("width", "height", "mines"), note.size, strict=False))
    if field := _FIELD.fullmatch(note.text):
        stated = {field[1].lower(): int(field[2])}
    if any(value != getattr(layout.spec, key) for key, value in stated.items()):
        raise at_line(note.line, f"the header says {note.text!r}, but the grid is {layout.spec}")
