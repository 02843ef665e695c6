"""Tables of plain text, with aligned columns."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from .terminal import plain

_FIGURE = re.compile(r"[-+<>]?\d[\d.,:]*( ?(%|s|ms))?|-|")
_GAP = 2


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """The lines of a table, to give to `say`. None shows as `-`.

    A column of figures is aligned on the right. The last cell of a row that is shorter than the
    heading runs on across the columns that are left, as a remark does.
    """
    from rich.cells import cell_len, set_cell_size
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [["-" if cell is None else plain(cell) for cell in row] for row in (heading, *rows)]
    remarks = {y: row.pop() for y, row in enumerate(cells) if 0 < len(row) < len(heading)}
    columns = list(zip_longest(*cells, fillvalue=""))
    widths = [max(map(cell_len, column)) for column in columns]
    grid = Table.grid(padding=(0, _GAP, 0, 0))
    for column, width in zip(columns, widths, strict=True):
        is_figures = all(map(_FIGURE.fullmatch, column[1:]))
        grid.add_column(justify="right" if is_figures else "left", width=width, no_wrap=True)
    # Rich draws a column as one tall cell several times as fast as it draws a cell for each row.
    grid.add_row(*(Text("\n".join(column)) for column in columns))
    drawn = Console(width=sys.maxsize).render_lines(grid, pad=False)
    lines = ["".join(segment.text for segment in line) for line in drawn]
    for y, remark in remarks.items():  # Rich has no cell that spans columns.
        margin = sum(width + _GAP for width in widths[: len(cells[y])])
        lines[y] = set_cell_size(lines[y], margin) + remark
    return [line.rstrip() for line in lines]
