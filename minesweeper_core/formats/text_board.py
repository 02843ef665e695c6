"""A board as a grid of text: which cells are mines, and whether the rest agrees with them."""

import re
from collections.abc import Iterable

from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from .board_file import BoardFile
from .grids import Grid, GridKind, Told, read_grid
from .grids.notes import Note, check_facts
from .refusals import as_format_error, at_line
from .tiling_text import tiling_line

MINES = ("*", "M", "9", "-1")

_LEGEND = (
    {symbol: symbol for symbol in "HF. "} | dict.fromkeys(MINES, "*") | dict.fromkeys("?@", "H")
)
# A note that seems meant to give the start cell, even if it is malformed: "start", and then a pair
# of numbers, or else only numbers and words such as "row" and "column".
_MEANT_AS_START = re.compile(
    r"(?:#|//)?\s*+start\b(?=\D*+\d)"
    r"(?:(?: at| cell)?\W*+\d++[\s,;]++\d"
    r"|(?:[\W\dxy]|at|cell|click|column|col|here|position|row)*+$)",
    re.IGNORECASE,
)
_START = re.compile(
    r"[#/\s]*+start(?: at| cell)?[\s:=(\[]*+(\d{1,9})[\s,;\"]++(\d{1,9})[\s)\]]*+", re.IGNORECASE
)


def _legend(grid: Grid) -> dict[str, str]:
    if grid.symbols - grid.told.legend.keys() <= {"0", "1", " "} and "*" not in (
        grid.told.legend.get(symbol) for symbol in grid.symbols
    ):
        return {"0": ".", "1": "*", " ": " "}
    legend = {**_LEGEND, **grid.told.numbers}  # 9 is a mine on squares, a clue on other tilings.
    return legend if "*" in grid.symbols else legend | {"#": "H"}


def _check(grid: Grid) -> None:
    mines, total = grid.where("*F").count(1), grid.facts.get("mines")
    # Hidden cells count as safe only if the grid already marks as many mines as its stated total.
    if "H" in grid.cells and (total != mines or "@" in grid.symbols):
        detail = f"; it marks {mines} of {total}" if total and mines else ""
        raise FormatError(
            f"this is a position, not a board: it does not say where the mines are{detail}"
        )
    with as_format_error():
        _layout(grid)
    # In a grid with no higher number, a 0 may stand for any safe cell.
    if re.search("[1-9A-F]", grid.cells) or "9" in grid.symbols:
        for index, letter, count in grid.counted("*F"):
            if letter not in "*FH." and (number := int(letter.strip() or "0", 16)) != count:
                raise grid.fault(index, f"says {number}, but touches {count} mines")
    check_facts(grid.notes, grid.told, mines=mines)


BOARD = GridKind(_legend, _check, "'*' for a mine, and '.' or a number for a safe cell", "mine")


def read(text: str, told: Told) -> BoardFile:
    grid = read_grid(text, BOARD, told)
    return with_start(BoardFile(_layout(grid)), grid.notes)


def _layout(grid: Grid) -> Layout:
    return Layout.from_bytes(grid.width, grid.height, grid.where("*F"), tiling=grid.told.tiling)


def write(board: BoardFile) -> str:
    start = f"# start {board.start.x},{board.start.y}\n" if board.start else ""
    return f"{start}{tiling_line(board.layout.spec.tiling)}{board.layout}"


def with_start(board: BoardFile, notes: Iterable[Note]) -> BoardFile:
    """The board, with the start cell that a note states."""
    for note in (note for note in notes if _MEANT_AS_START.match(note.text)):
        if not (match := _START.fullmatch(note.text)):
            raise at_line(note.line, "write the start cell as '# start X,Y', from 0,0")
        start = Position(int(match[1]), int(match[2]))
        if board.start not in (None, start):
            raise at_line(note.line, "the board has another start cell")
        with as_format_error(f"line {note.line}"):
            board = BoardFile(board.layout, start)
    return board
