"""Positions: grids with unopened cells, such as `.mine` files."""

from collections.abc import Mapping

from ..engine import view
from ..engine.errors import FormatError
from ..engine.view import View
from .forms import identify, wrong_kind
from .grids import NUMBERS, Grid, GridKind, Told, read_grid
from .refusals import as_format_error, needs_symbol, needs_total

_HIDDEN = "H?#M"
_LEGEND = {symbol: symbol for symbol in "F*. "} | dict.fromkeys(_HIDDEN, "H")
_LEGEND["-1"] = "*"
# A lost game as we print it: every mine shows, '@' is the one that went off, 'X' a wrong flag.
_WHEN_LOST = {"*": "H", "@": "*", "X": "F"}
_CODES = bytes.maketrans(
    f"{NUMBERS}HF*. ".encode(),
    bytes([*view.NUMBERS, view.HIDDEN, view.FLAGGED, view.DETONATED, 0, 0]),
)


def _legend(grid: Grid) -> dict[str, str]:
    lost = _WHEN_LOST if "@" in grid.symbols else {}
    legend = {**_LEGEND, **grid.told.numbers, **lost, **grid.told.legend}
    if grid.symbols >= {"0", "."} and "H" not in map(legend.get, grid.symbols):
        return legend | {".": "H"}  # The grid writes its zeros as "0", so "." must mean hidden.
    return legend


def _check(grid: Grid) -> None:
    """Check a position's grid. Any numbers pass, so that the solver can show a contradiction."""
    if "H" in grid.cells:
        return
    mines = [symbol for symbol in grid.symbols if grid.legend[symbol] == "*"]
    if mines and "F" not in grid.cells and "@" not in grid.symbols:
        cell = grid.first(*mines)[1]
        problem = f"this is a board, not a position, unless {cell!r} is a hidden cell"
        raise needs_symbol(problem, cell, "hidden")
    if grid.symbols & {".", " "} and _lacks_mines(grid):
        line, cell = grid.first(".", " ")
        problem = f"line {line}: {cell or ' '!r} was read as 0, which leaves no cell for the mines"
        raise needs_symbol(problem, cell or " ", "hidden")


def _check_play(grid: Grid) -> None:
    if "H" not in grid.cells and _lacks_mines(grid):
        raise FormatError("no cell is hidden, so none is left for the mines")
    for index, letter, count in grid.counted("HF*") if " " in grid.cells else ():
        if letter == " " and count:
            raise grid.fault(index, "is empty, but is no zero: it touches an unopened cell")


def _lacks_mines(grid: Grid) -> bool:
    return grid.facts.get("mines", 0) > grid.where("F*").count(1) or any(
        letter in NUMBERS and int(letter, 16) > count for _, letter, count in grid.counted("F*")
    )


POSITION = GridKind(
    _legend, _check, "0 to 8, 'H' hidden, 'F' a flag and '*' a mine", "hidden", _check_play
)


def read_position(
    data: str | bytes,
    mines: int | None = None,
    hidden: str | None = None,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> View:
    """Read a position. `mines` is the board's total, for a text that does not state it.

    `size` picks one of two readings. `symbols` maps a symbol to "hidden", "flag", "mine" or
    "safe", and `hidden="X"` is short for `symbols={"X": "hidden"}`.
    `tiling` is as for `read_board`.
    """
    told = Told(size, symbols, mines, hidden, tiling)
    content = identify(data, told)
    if content.form not in ("grid", "hex", "analyser"):
        raise wrong_kind(content, "position")
    # A position from the web page's analyser skips the check: it may have no hidden cell.
    kind = POSITION._replace(check=lambda _: None) if content.form == "analyser" else POSITION
    grid = read_grid(content.text, kind, told)
    if "mines" not in grid.facts:
        raise needs_total("the position does not say how many mines the board has")
    with as_format_error():
        cells = grid.cells.encode().translate(_CODES)
        return View.from_bytes(
            grid.width, grid.height, grid.facts["mines"], cells, tiling=told.tiling
        )
