"""Positions: grids with unopened cells, such as `.mine` files."""

import shlex

from ..engine.arguments import instance, shown, whole
from ..engine.errors import FormatError, InvalidArgumentError
from ..engine.view import View
from .decoding import decode, tidy
from .grids import Grid, not_a_cell, read_grid
from .grids.table import symbol_of
from .refusals import as_format_error, at_line

HIDDEN = ("H", "?", "#")

_LEGEND = "0 to 8, 'H' for a hidden cell and 'F' for a flag"
_VIEW_ALPHABET = "012345678HF*"
_MEANINGS = (
    {symbol: symbol for symbol in _VIEW_ALPHABET}
    | dict.fromkeys((*HIDDEN, "M"), "H")
    | {".": "0", " ": "0", "-1": "*"}
)
# A lost game as we print it: every mine shows, '@' is the one that went off, 'X' a wrong flag.
_WHEN_LOST = {"*": "H", "@": "*", "X": "F"}


def read_position(data: str | bytes, mines: int | None = None, hidden: str | None = None) -> View:
    """Read a position. `mines` is the board's total, for a text that does not state it.

    `hidden` is the text's symbol for a hidden cell, if that is not `H`, `?` or `#`.
    """
    mines = check_total(mines)
    chosen = () if hidden is None else (symbol_of(instance(hidden, str, "hidden").strip()),)
    grid = read_grid(tidy(decode(data)), (*HIDDEN, *chosen))
    meanings = _MEANINGS | (_WHEN_LOST if grid.holds("@") else {}) | dict.fromkeys(chosen, "H")
    if stranger := grid.first(lambda symbol: symbol not in meanings):
        line, cell = stranger
        raise at_line(line, f"{not_a_cell(cell)}; write {_LEGEND}, or {_how_to_hide(cell)}")
    mines = grid.total(mines)
    if not any(meanings[symbol] == "H" for symbol in grid.symbols):
        meanings |= _when_nothing_is_hidden(grid, mines)
    if mines is None:
        raise FormatError(
            "the position does not say how many mines the board has: give the number "
            "(--mines N in the command), or a first line WIDTHxHEIGHTxMINES, such as 30x16x99"
        )
    codes = {symbol: chr(_VIEW_ALPHABET.index(meaning)) for symbol, meaning in meanings.items()}
    with as_format_error():
        view = View.from_bytes(grid.width, grid.height, mines, grid.spell(codes).encode())
    grid.warn()
    return view


def check_total(mines: int | None) -> int | None:
    if isinstance(mines, bool):
        raise InvalidArgumentError(f"mines must be a whole number, not {mines}")
    return None if mines is None else whole(mines, "mines")


def _when_nothing_is_hidden(grid: Grid, mines: int | None) -> dict[str, str]:
    """Other meanings for a grid without a usual symbol for a hidden cell, or else an error."""
    if grid.symbols >= {"0", "."}:
        return {".": "H"}  # Zero has a symbol already.
    if (mine := grid.first(lambda symbol: symbol in ("*", "-1"))) and not grid.holds("F", "@"):
        raise FormatError(
            "this is a board, not a position: it shows its mines and hides no cell; "
            f"or {_how_to_hide(mine[1])}"
        )
    marks = ("F", "*", "-1", "@")
    lacks_mines = (mines or 0) > sum(grid.where(marks)) or any(
        miscount.stated > miscount.counted for miscount in grid.miscounts("12345678", marks)
    )
    if lacks_mines and (zero := grid.first(lambda symbol: symbol in (".", " "))):
        line, cell = zero[0], zero[1] or " "
        raise at_line(
            line,
            f"{cell!r} was read as 0, which leaves no cell for the mines; {_how_to_hide(cell)}",
        )
    return {}


def _how_to_hide(cell: str) -> str:
    return (
        f"if {shown(cell)} is a hidden cell, say so with --hidden {shlex.quote(cell):.40} "
        f"(hidden={shown(cell)} in Python)"
    )
