"""Grids of text, in the ways that people write them. What the cells mean is left to the caller.

A grid passes three steps: `page` sets its notes aside, `labels` takes off what numbers its rows
and columns, and one of the `dialects` leaves a character for each cell. Every step keeps each line
where it was, for the sake of errors, and works on the whole text, so that rows are cheap.
"""

from ...engine.errors import FormatError
from ...engine.geometry import MAX_CELLS
from ..refusals import at_line
from . import blanks, dialects, labels
from .grid import Grid, rectangle
from .page import Page, page_of

__all__ = ["Grid", "read_grid"]

_MOST_CELL_ENDS = MAX_CELLS + 100_000  # With some to spare for titles and margins.


def read_grid(text: str, *, hash_rows: bool = False) -> Grid:
    """The one grid in a tidy text. With `hash_rows`, a row may start with `#`."""
    if any(text.count(cell_end) > _MOST_CELL_ENDS for cell_end in (",", ";", "\t", " \n")):
        raise FormatError(f"the grid is too large: the limit is {MAX_CELLS:,} cells")
    if page := dialects.printed(text):
        return rectangle(dialects.separated(page))
    dialects.refuse_markdown(text)
    if page := dialects.lists(text):
        return _in_any_dialect(page)
    page = dialects.decimal_commas(page_of(text, hash_rows=hash_rows))
    # A first row such as `11 11` may look like a size, and so this dialect goes first.
    grid = blanks.read(page) or _in_any_dialect(labels.take_size_line(labels.take_axes(page)))
    if (size := grid.page.size_line) and (size.rows, size.columns) != (grid.height, grid.width):
        raise at_line(
            size.line,
            f"the header says {size.rows} rows of {size.columns}, "
            f"but there are {grid.height} of {grid.width}",
        )
    labels.check_axes(grid)
    return grid


def _in_any_dialect(page: Page) -> Grid:
    page = dialects.numbers(page)
    return blanks.read(page) or rectangle(dialects.separated(page))
