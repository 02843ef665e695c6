"""The rule for titles and comments: a line that could be a row is never passed over."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..refusals import at_line
from .grid import Grid
from .table import COMMENT_MARK, PADDING, row_of, symbol_of

_AROUND_CELLS = PADDING + "'[]/"
_FIELD = re.compile(r"""[^\s,;"'\[\]]++""")
_DECIMAL_COMMA = re.compile(r"(?<![.\d])(\d),0++(?![.\d])")
# A top or bottom row without a mine has no number above 3, so `# 2024` is no such row.
_NO_EDGE_OF_A_BOARD = re.compile(r"[0-3]*+[4-8][0-8]*+")


def check(grid: Grid) -> None:
    """Refuse a note that may be a damaged row. A stated size shows that no row is missing."""
    notes = grid.table.notes
    if grid.table.size or f"Height: {grid.height}" in (note.text for note in notes):
        return
    for note in notes:
        mark = COMMENT_MARK.match(note.text)
        after_mark = note.padded.partition(mark[0])[2] if mark else note.padded
        if mark and any(_is_row(grid, text) for text in (note.padded, after_mark, after_mark[1:])):
            raise at_line(
                note.line,
                f"{mark[0][0]!r} starts a comment, but this line may be a row; correct it, "
                "remove it, or put the size WIDTHxHEIGHT above the grid",
            )
        if not (mark and after_mark[:1] == " ") and _is_damaged_row(grid, note.padded):
            raise at_line(
                note.line,
                f"{note.text!r:.40} may be a title or a damaged row; start a title with '# '",
            )


def _is_row(grid: Grid, text: str) -> bool:
    """Whether a comment is a whole row. Some write a mine as `#` or `X`."""
    cells, symbols = _split_like_a_row(grid, text), _likely_symbols(grid)
    is_longer = "rows" in grid.table.labels or grid.holds(" ")  # By a label, or by blanks.
    if is_longer and all(cell.isdigit() or cell in symbols for cell in cells[: -grid.width]):
        cells = cells[-grid.width :]
    if not grid.table.hidden and _NO_EDGE_OF_A_BOARD.fullmatch("".join(cells).strip()):
        return False
    symbols |= set("#X?@")
    return len(cells) == grid.width and all(symbol_of(cell) in symbols for cell in cells)


def _is_damaged_row(grid: Grid, text: str) -> bool:
    """Whether a title starts or ends with a row, or is as long as one and half of it is cells."""
    cells, symbols = _split_like_a_row(grid, text), _likely_symbols(grid)
    fits = [symbol_of(cell) in symbols for cell in cells]
    at_the_start, at_the_end = (sum(takewhile(bool, run)) for run in (fits, reversed(fits)))
    if not isinstance(cells, str) and 0 < at_the_end < len(cells):
        at_the_end += cells[-at_the_end - 1][-1] in symbols  # A prefix that is joined to its row.
    if max(at_the_start, at_the_end) >= grid.width:
        return True
    return len(cells) == grid.width and " " not in cells and 2 * sum(fits) >= grid.width


def _split_like_a_row(grid: Grid, text: str) -> Sequence[str]:
    is_joined = isinstance(grid.rows[0].cells, str)
    if len(grid.rows[0].cells[0]) > 2:  # The cells are floats.
        text = _DECIMAL_COMMA.sub(r"\1.0", text)
    if not grid.holds(" "):
        text = text.strip(_AROUND_CELLS)
        return text if is_joined else _FIELD.findall(text)
    return text if is_joined else "".join(field or " " for field in row_of(0, text).fields)


def _likely_symbols(grid: Grid) -> set[str]:
    """Those of the grid, and those that only a lost row may have held."""
    has_no_numbers = grid.symbols in ({"*", "."}, {"*", " "}, {"0", "1"})
    numbers = "" if has_no_numbers else "012345678"
    return {*grid.symbols, *numbers, "*", "-1", "H", "F", " " if grid.holds(" ") else "."}
