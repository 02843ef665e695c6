"""Logic puzzles as a grid of text, as JSON and as a link to puzz.link."""

import json
import re
from typing import Any

from ..engine.arguments import instance, shown
from ..engine.errors import FormatError
from ..engine.geometry import check_size
from ..puzzles import Puzzle, solve
from .decoding import decode, tidy
from .grids import not_a_cell, read_grid
from .grids.table import symbol_of
from .json_text import check_stated, read_json, required
from .positions import check_total
from .refusals import SeveralBoardsError, as_format_error, at_line

HIDDEN = (*".-X?_H#", "-2", " ")
"""The usual symbols for a hidden cell. Any other serves too, if it is the only one."""
LINK = re.compile(r"\?mines(?:_edit|_play)?/(?:[a-z]++/)?(\d{1,9})/(\d{1,9})/?([^\s/>)]*+)")

_CLUES = tuple("012345678")
_SKIPS = "ghijklmnopqrstuvwxyz"  # In a link, these stand for 1 to 20 hidden cells.


def read_puzzle(data: str | bytes, mines: int | None = None) -> Puzzle:
    """Read a puzzle. In a grid, 0 to 8 are clues, and the one other symbol is a hidden cell.

    `mines` is the total, for a text that does not state it.
    """
    mines, text = check_total(mines), tidy(decode(data))
    try:
        with as_format_error():
            if brace := re.search(r"^[ \t]*+\{", text, re.MULTILINE):  # Perhaps under a title.
                return _from_json(read_json(text[brace.start() :].rstrip("`\n ")), mines)
            return _from_link(text, mines) or _from_grid(text, mines)
    except SeveralBoardsError as error:
        raise FormatError(str(error).replace("board", "puzzle")) from None


def write_puzzle(puzzle: Puzzle, format: str) -> str:
    """Write a puzzle as "text", "json" or "link", with no last newline."""
    instance(puzzle, Puzzle, "puzzle")
    match format if isinstance(format, str) else None:
        case "text":
            size = (puzzle.height, puzzle.width, puzzle.mines)
            return " ".join(str(number) for number in size if number is not None) + f"\n{puzzle}"
        case "json":
            size_and_total = {key: getattr(puzzle, key) for key in ("width", "height", "mines")}
            return json.dumps(size_and_total | {"clues": str(puzzle).split("\n")})
        case "link":
            return _link(puzzle)
    raise FormatError(f"there is no format {shown(format)} for a puzzle: use text, json or link")


def _from_grid(text: str, mines: int | None) -> Puzzle:
    grid = read_grid(text, HIDDEN)
    others = grid.symbols.difference(_CLUES)
    if first := grid.first(others.__contains__):
        if second := grid.first((others - {symbol_of(first[1])}).__contains__):
            raise at_line(
                second[0],
                f"the grid has both {shown(first[1] or ' ')} and {shown(second[1] or ' ')}, but a "
                "puzzle has only the clues 0 to 8 and one symbol for a hidden cell",
            )
        if len(symbol_of(first[1])) > 1 and re.search(r"[0-8]", first[1].lstrip("-")[1:]):
            raise at_line(first[0], not_a_cell(first[1]))
    cells = grid.spell({clue: clue for clue in _CLUES})
    puzzle = _puzzle(grid.width, grid.height, cells, grid.total(mines))
    grid.warn()
    return puzzle


def _puzzle(width: int, height: int, cells: str, mines: int | None) -> Puzzle:
    """From a character for each cell, in row order. Any but a digit is a hidden cell."""
    clues = {
        (clue.start() % width, clue.start() // width): int(clue[0])
        for clue in re.finditer(r"\d", cells)
    }
    return Puzzle(width, height, clues, mines)


def _from_json(record: dict[str, Any], mines: int | None) -> Puzzle:
    key = "rows" if "rows" in record and "clues" not in record else "clues"
    rows, total = required(record, key), record.get("mines")
    if not isinstance(rows, list) or not all(
        isinstance(row, str) and re.fullmatch(r"[0-8.]++", row) for row in rows
    ):
        raise FormatError(f"{key!r} must be a list of rows of 0 to 8, and '.' for a hidden cell")
    if len(set(map(len, rows))) != 1:
        raise FormatError(f"{key!r} must hold rows of one length")
    if total is not None and type(total) is not int:
        raise FormatError(f"'mines' must be a whole number or null, not {shown(total)}")
    if None not in (total, mines) and total != mines:
        raise FormatError(f"the JSON says {total} mines, not {mines}")
    check_stated(record, width=len(rows[0]), height=len(rows))
    return _puzzle(len(rows[0]), len(rows), "".join(rows), mines if total is None else total)


def _from_link(text: str, mines: int | None) -> Puzzle | None:
    """A link that ends the text, even wrapped over lines. Above a grid, a link is only a title."""
    link = LINK.search(text)
    if link and LINK.search(text, link.end()):
        raise FormatError("this file holds several puzzles; give one at a time")
    rest = text[link.end() :].strip('>)`" \t\n/').split() if link else []
    if not link or (rest and not re.search("[g-w]", "".join(rest))):
        return None
    width, height, data = int(link[1]), int(link[2]), "".join([link[3], *rest])
    if stranger := re.search(r"[^0-8g-z]", data):
        if stranger[0] == ".":
            raise FormatError("this link has a clue whose number is not shown; a puzzle has none")
        raise FormatError(f"a puzz.link link has 0 to 8 and g to z, but this has {stranger[0]!r}")
    due = check_size(width, height)
    count = sum(_SKIPS.find(letter) + 1 or 1 for letter in data)
    if count != due:
        raise FormatError(f"a {width}x{height} link has {due} cells, but this has {count}")
    cells = data.translate({ord(skip): "." * length for length, skip in enumerate(_SKIPS, 1)})
    return _puzzle(width, height, cells, mines)


def _link(puzzle: Puzzle) -> str:
    without_total = Puzzle(puzzle.width, puzzle.height, puzzle.clues)
    if puzzle.mines is not None and solve(without_total).count != solve(puzzle).count:
        raise FormatError(
            "this puzzle needs its total of mines, which a link cannot hold: use text or json"
        )
    cells = str(puzzle).replace("\n", "")
    data = re.sub(r"\.{1,20}", lambda hidden: _SKIPS[len(hidden[0]) - 1], cells)
    return f"https://puzz.link/p?mines/{puzzle.width}/{puzzle.height}/{data}"
