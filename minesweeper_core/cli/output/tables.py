"""Tables of plain text, with aligned columns."""

import re
from collections.abc import Iterable, Sequence

from .terminal import plain

_FIGURE = re.compile(r"[-+<>]?\d[\d.,:]*( ?(%|s|ms))?|-|")


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """The lines of a table, to give to `say`. None shows as `-`.

    A column of figures is aligned on the right. The last cell of a row that is shorter than the
    heading runs on across the columns that are left, as a remark does.
    """
    lines = [["-" if cell is None else plain(cell) for cell in row] for row in (heading, *rows)]
    aligned = [line if len(line) == len(heading) else line[:-1] for line in lines]
    columns = [[line[x] for line in aligned if x < len(line)] for x in range(len(heading))]
    widths = [max(map(_width, column)) for column in columns]
    figures = [all(map(_FIGURE.fullmatch, column[1:])) for column in columns]

    def padded(x: int, cell: str) -> str:
        gap = " " * (widths[x] - _width(cell))
        return gap + cell if figures[x] else cell + gap

    return [
        "  ".join([*map(padded, range(len(cells)), cells), *line[len(cells) :]]).rstrip()
        for line, cells in zip(lines, aligned, strict=True)
    ]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
