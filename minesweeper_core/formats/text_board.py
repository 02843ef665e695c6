"""A board as a grid of text: which cells are mines, and whether the rest agrees with them."""

import re

from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from .board_file import BoardFile
from .grids import Grid, read_grid
from .grids.page import Note
from .refusals import as_format_error, at_line

_LEGEND = "'*' for a mine and '.' for a safe cell"
_MINES, _UNOPENED = "*MF9", "H?#@"
_START = re.compile(
    r"[#/\s]*+start(?: at| cell)?[\s:=(\[]*+(\d{1,9})[\s,;\"]++(\d{1,9})[\s)\]]*+", re.IGNORECASE
)
_FIELD = re.compile(r"(width|height|mines): *+(\d{1,9})", re.IGNORECASE)


def read(text: str) -> BoardFile:
    grid = read_grid(text)
    _check_it_is_no_position(grid)
    grid.check_alphabet(_MINES + "H?. 012345678", _LEGEND)
    mines = _MINES if grid.cells.strip("01") else "1"
    with as_format_error():
        layout = Layout.from_bytes(grid.width, grid.height, grid.where(mines))
    if mines == _MINES and grid.holds("123456789F"):  # Else 0 may stand for every safe cell.
        _check_numbers(grid, layout)
    for note in grid.page.notes:
        _check_note(note, layout)
    _check_title_is_no_row(grid)
    return with_start(BoardFile(layout), grid.page.start)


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
    if grid.holds("#") and grid.holds("*") and not grid.holds("@"):
        return  # Some write a mine as '#', and so it is refused as no cell.
    marked, stated = sum(map(grid.cells.count, _MINES)), grid.page.size[2:]
    if grid.holds("#@") or (grid.holds(_UNOPENED) and stated != (marked,)):
        detail = f"; it marks {marked} of {stated[0]}" if stated and marked else ""
        raise FormatError(
            f"this is a position, not a board: it does not say where the mines are{detail}"
        )


def _check_numbers(grid: Grid, layout: Layout) -> None:
    if (index := grid.first_wrong("012345678", _MINES)) is not None:
        y, x = divmod(index, grid.width)
        raise at_line(
            grid.line_of(index),
            f"the cell at ({x},{y}) says {grid.cells[index]}, "
            f"but touches {layout.adjacent(x, y)} mines",
        )


def _check_note(note: Note, layout: Layout) -> None:
    """Hold a size that a note states against the grid, and find a row among the comments."""
    if re.fullmatch(rf"#(?:[ \t,;]*+[#*.\dF?@X]){{{layout.width - 1}}}", note.text):
        raise at_line(note.line, f"'#' is not a cell; write {_LEGEND}")
    stated = dict(zip(("width", "height", "mines"), note.size, strict=False))
    if field := _FIELD.fullmatch(note.text):
        stated = {field[1].lower(): int(field[2])}
    if any(value != getattr(layout.spec, key) for key, value in stated.items()):
        raise at_line(note.line, f"the header says {note.text!r}, but the grid is {layout.spec}")


def _check_title_is_no_row(grid: Grid) -> None:
    """A first row with a word in it, such as a spreadsheet's NaN, must not pass for a title."""
    title = grid.page.note_at(grid.line_of(0) - 1)
    if title and not title.text.startswith(("# ", "//")) and not title.size:
        alike = sum(map(title.text.count, "*." if "." in grid.cells else "*012345678"))
        if alike >= max(grid.width / 2, 2):
            raise at_line(
                title.line,
                f"{title.text!r:.40} may be a title or a damaged row; start a title with '# '",
            )
