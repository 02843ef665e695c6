"""Logic puzzles as a grid of text, as JSON and as a link to puzz.link."""

import json
import re
from collections.abc import Mapping

from ..engine.arguments import instance, shown
from ..engine.errors import FormatError
from ..engine.geometry import check_size
from ..engine.tiling import SQUARE, Tiling
from ..puzzles import Puzzle, solve
from .forms import PUZZ_LINK, Content, identify, wrong_kind
from .grids import NUMBERS, Grid, GridKind, Told, read_grid
from .grids.notes import check_facts, stated
from .grids.told import symbol_of
from .refusals import SeveralBoardsError, as_format_error
from .tiling_text import only_squares, tiling_key, tiling_line

_SKIPS = "ghijklmnopqrstuvwxyz"  # In a link, these stand for 1 to 20 hidden cells.
# Symbols of several characters that always mean one cell, even alone in a row.
_LONG_SYMBOL = re.compile(r"-\d++|NONE|NULL|NAN?")


def _legend(grid: Grid) -> dict[str, str]:
    """What each symbol means: numbers are clues, and the first other symbol is a hidden cell."""
    legend = dict(grid.told.numbers)
    others = grid.symbols - legend.keys() - grid.told.legend.keys()
    if not others or "H" in map(grid.told.legend.get, grid.symbols):
        return legend
    hidden = symbol_of(grid.first(*(others - {" "} or others))[1])
    is_one_cell = len(hidden) == 1 or (grid.width > 1 and set(hidden).isdisjoint(legend))
    if _LONG_SYMBOL.fullmatch(hidden) or (is_one_cell and set(hidden).isdisjoint(',;\t"\ufffd')):
        return legend | {hidden: "H"}
    return legend


def _check(grid: Grid) -> None:
    if "*" in grid.cells:
        raise FormatError("a puzzle shows no mines, so analyse this as a position")


def _check_play(grid: Grid) -> None:
    """In a grid of only clues and blanks, refuse a clue that has too few hidden neighbours."""
    if grid.symbols <= {*grid.told.numbers, " "}:
        for index, letter, count in grid.counted("HF"):
            if letter in NUMBERS and int(letter, 16) > count:
                raise grid.fault(index, f"says {letter}, but touches {count} hidden cells")


PUZZLE = GridKind(
    _legend,
    _check,
    "0 to 8, and one symbol for a hidden cell",
    "hidden",
    _check_play,
    ("clues", "rows"),
)


def read_puzzle(
    data: str | bytes,
    mines: int | None = None,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> Puzzle:
    """Read a puzzle. In a grid, 0 to 8 are clues, and the one other symbol is a hidden cell.

    `mines` is the total, for a text that does not state it. `size` picks one of two readings.
    `symbols` maps a symbol to "hidden", "flag" or "safe". `tiling` is as for `read_board`.
    """
    told = Told(size, symbols, mines, tiling=tiling)
    found = identify(data, told)
    if found.form not in ("puzz.link", "grid", "hex", "analyser"):
        raise wrong_kind(found, "puzzle")
    try:
        with as_format_error():
            if found.form == "puzz.link":
                return _from_link(found, told)
            grid = read_grid(found.text, PUZZLE, told)
    except SeveralBoardsError as error:
        raise FormatError(str(error).replace("board", "puzzle")) from None
    cells = grid.cells.replace(".", "0")
    return _puzzle(grid.width, grid.height, cells, grid.facts.get("mines"), told.tiling)


def write_puzzle(puzzle: Puzzle, format: str) -> str:
    """Write a puzzle as "text", "json" or "link", with no last newline."""
    instance(puzzle, Puzzle, "puzzle")
    match format if isinstance(format, str) else None:
        case "text":
            size = (puzzle.height, puzzle.width, puzzle.mines)
            header = " ".join(str(number) for number in size if number is not None)
            return f"{tiling_line(puzzle.tiling)}{header}\n{puzzle}"
        case "json":
            size_and_total = {key: getattr(puzzle, key) for key in ("width", "height", "mines")}
            clues = {"clues": str(puzzle).split("\n")}
            return json.dumps(size_and_total | tiling_key(puzzle.tiling) | clues)
        case "link":
            return _link(puzzle)
    raise FormatError(f"there is no format {shown(format)} for a puzzle: use text, json or link")


def _puzzle(
    width: int, height: int, cells: str, mines: int | None, tiling: Tiling = SQUARE
) -> Puzzle:
    """Build a puzzle from one character a cell, in row order. Any non-digit is a hidden cell."""
    clues = {
        (clue.start() % width, clue.start() // width): int(clue[0], 16)
        for clue in re.finditer(f"[{NUMBERS}]", cells)
    }
    return Puzzle(width, height, clues, mines, tiling=tiling)


def _from_link(found: Content, told: Told) -> Puzzle:
    [(width_digits, height_digits, data)] = PUZZ_LINK.findall(found.code)
    width, height = int(width_digits), int(height_digits)
    told.check_tiling(SQUARE)
    check_facts(found.notes, told, width=width, height=height)
    if stranger := re.search(r"[^0-8g-z]", data):
        if stranger[0] == ".":
            raise FormatError("this link has a clue whose number is not shown; a puzzle has none")
        raise FormatError(f"a puzz.link link has 0 to 8 and g to z, but this has {stranger[0]!r}")
    due = check_size(width, height)
    count = sum(_SKIPS.find(letter) + 1 or 1 for letter in data)
    if count != due:
        raise FormatError(f"a {width}x{height} link has {due} cells, but this has {count}")
    cells = data.translate({ord(skip): "." * length for length, skip in enumerate(_SKIPS, 1)})
    return _puzzle(width, height, cells, stated(found.notes, told).get("mines"))


def _link(puzzle: Puzzle) -> str:
    only_squares(puzzle.tiling, "a link", "text or json")
    without_total = Puzzle(puzzle.width, puzzle.height, puzzle.clues)
    if puzzle.mines is not None and solve(without_total).count != solve(puzzle).count:
        raise FormatError(
            "this puzzle needs its total of mines, which a link cannot hold: use text or json"
        )
    cells = str(puzzle).replace("\n", "")
    data = re.sub(r"\.{1,20}", lambda hidden: _SKIPS[len(hidden[0]) - 1], cells)
    return f"https://puzz.link/p?mines/{puzzle.width}/{puzzle.height}/{data}"
