"""Tables of plain text, with aligned columns."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from .terminal import plain

_FIGURE = re.compile(r"[-+<>]?\d[\d.,:]*( ?(%|s|ms))?|-|")
_GAP = 2


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """The lines of a table, to give to `say`. None shows as `-`.

    A column of figures is aligned on the right. The last cell of a row that is shorter than the
    heading runs on across the columns that are left, as a remark does.
    """
    cells = list(map(_texts, (heading, *rows)))
    return list(map(_aligner(cells), cells))


def row_writer(
    heading: Sequence[str], samples: Iterable[Sequence[object]]
) -> Callable[[Sequence[object]], str]:
    """For a table that is written as its rows come. Each column is as wide as its samples."""
    aligned = _aligner(list(map(_texts, (heading, *samples))))
    return lambda row: aligned(_texts(row))


def _texts(row: Sequence[object]) -> list[str]:
    return ["-" if cell is None else plain(cell) for cell in row]


def _aligner(cells: list[list[str]]) -> Callable[[list[str]], str]:
    from rich.cells import cell_len

    count = len(cells[0])
    in_columns = (row if len(row) == count else row[:-1] for row in cells)
    columns = list(zip_longest(*in_columns, fillvalue=""))
    widths = [max(map(cell_len, column)) for column in columns]
    pads = [str.rjust if all(map(_FIGURE.fullmatch, c[1:])) else str.ljust for c in columns]

    def aligned(row: list[str]) -> str:
        fixed = row if len(row) == count else row[:-1]
        parts = [
            pad(text, width if text.isascii() else width + len(text) - cell_len(text))
            for text, pad, width in zip(fixed, pads, widths, strict=False)
        ]
        return (" " * _GAP).join([*parts, *row[len(fixed) :]]).rstrip()

    return aligned
