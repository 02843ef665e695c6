"""Grids of text, in the ways that people write them. Boards, positions and puzzles share this.

The text is split into rows of fields (`table`, `dialects`). Labels and a size line are taken off
(`labels`), blanks are read as cells or as padding (`blanks`), and every title and comment is
checked against the rectangle that is left (`titles`).
"""

from collections.abc import Collection

from ...engine.errors import FormatError
from ...engine.geometry import MAX_CELLS
from ..refusals import at_line
from . import blanks, dialects, labels, titles
from .grid import Grid, not_a_cell
from .table import table_of

__all__ = ["Grid", "not_a_cell", "read_grid"]

_MOST_CELL_ENDS = MAX_CELLS + 100_000  # With some to spare for titles and margins.


def read_grid(text: str, hidden: Collection[str] = ()) -> Grid:
    """The one grid in a tidy text. `hidden` has the symbols that may stand for a hidden cell."""
    if any(text.count(cell_end) > _MOST_CELL_ENDS for cell_end in ",;\t/\n"):
        raise FormatError(f"the grid is too large: the limit is {MAX_CELLS:,} cells")
    table = (
        dialects.printed(text, hidden)
        or dialects.markdown(text, hidden)
        or dialects.listed(text, hidden)
        or table_of(text, hidden)
    )
    # With blanks for zeros, a top row such as `11 11` looks like a size, so that is tried first.
    grid = None if " " in hidden else blanks.as_cells(table)
    if grid is None:
        labels.take_labels(table)
        labels.take_size_line(table)
        grid = blanks.as_cells(table) or blanks.as_padding(table)
    _check_size_line_and_labels(grid)
    titles.check(grid)
    return grid


def _check_size_line_and_labels(grid: Grid) -> None:
    if (size := grid.table.size_line) and (size.rows, size.columns) != (grid.height, grid.width):
        raise at_line(
            size.line,
            f"the header says {size.rows} rows of {size.columns}, "
            f"but there are {grid.height} of {grid.width}",
        )
    for axis, (line, labelled) in grid.table.labels.items():
        if labelled != (length := grid.width if axis == "columns" else grid.height):
            raise at_line(
                line,
                f"there are labels for {labelled} {axis}, but cells for {length}; "
                "leave no cell empty, and write '.' or 0 for a safe one",
            )
