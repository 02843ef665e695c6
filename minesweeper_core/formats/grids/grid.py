"""A rectangle of cells."""

import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...engine.arguments import shown
from ...engine.errors import FormatError
from ...engine.geometry import Spec, check_size
from ...engine.graph import SquareGraph, lanes_of
from ..refusals import SeveralBoardsError, as_format_error, at_line
from .table import Table, symbol_of


class Cells(NamedTuple):
    """A row as it was typed. Joined cells are a string, and separated ones a list."""

    line: int
    cells: Sequence[str]


class Miscount(NamedTuple):
    line: int
    x: int
    y: int
    stated: int
    counted: int


class Grid:
    """Rows of equal length. What their symbols mean is left to the reader of each format."""

    def __init__(self, table: Table, rows: list[Cells]) -> None:
        _check_rectangle(table, rows)
        self.table, self.rows = table, rows
        self.width, self.height = len(rows[0].cells), len(rows)
        with as_format_error():
            check_size(self.width, self.height)
        self._symbols = {cell: symbol_of(cell) for cell in set().union(*(r.cells for r in rows))}
        self.symbols = set(self._symbols.values())

    def holds(self, *symbols: str) -> bool:
        return not self.symbols.isdisjoint(symbols)

    def spell(self, meanings: Mapping[str, str]) -> str:
        """A character for each cell, in row order. A symbol that has no meaning gives a space."""
        letters = {cell: meanings.get(symbol, " ") for cell, symbol in self._symbols.items()}
        return "".join(["".join(map(letters.__getitem__, row.cells)) for row in self.rows])

    def first(self, is_wanted: Callable[[str], bool]) -> tuple[int, str] | None:
        """The line and the spelling of the first cell with such a symbol."""
        wanted = {cell for cell, symbol in self._symbols.items() if is_wanted(symbol)}
        rows = self.rows if wanted else []
        return next(
            ((line, cell) for line, cells in rows for cell in cells if cell in wanted), None
        )

    def where(self, symbols: Collection[str]) -> bytes:
        """A byte a cell: 1 for these symbols, else 0."""
        return self.spell(dict.fromkeys(symbols, "\1")).replace(" ", "\0").encode()

    def miscounts(self, numbers: Collection[str], mines: Collection[str]) -> Iterator[Miscount]:
        """Each of `numbers` that is not the count of the `mines` around it. A blank is 0."""
        graph = SquareGraph(self.width, len(self.where(mines)) // self.width)
        counts = graph.rows(graph.unpack(graph.sums(lanes_of(graph.padded(self.where(mines))))))
        stated = self.spell({number: number.strip() or "0" for number in numbers})
        for index, (number, count) in enumerate(zip(stated, counts, strict=True)):
            if number != " " and int(number) != count:
                y, x = divmod(index, self.width)
                yield Miscount(self.rows[y].line, x, y, int(number), count)

    def total(self, given: int | None) -> int | None:
        """The number of mines, once every size that is stated agrees with the grid and `given`."""
        sizes = [(note.line, note.size) for note in self.table.notes if note.size]
        if size_line := self.table.size_line:
            sizes.append((size_line.line, self.table.size))
        for line, size in sizes:
            if len(size) == 3:
                with as_format_error(f"line {line}"):
                    Spec(*size)
            if size[:2] != (self.width, self.height):
                raise at_line(
                    line,
                    f"the header says {size[0]}x{size[1]}, "
                    f"but the rows make {self.width}x{self.height}",
                )
            for stated in size[2:]:
                if given not in (None, stated):
                    raise at_line(line, f"the header says {stated} mines, not {given}")
                given = stated
        return given

    def warn(self) -> None:
        """Name the other reading of a text that has two. Call it once the grid is accepted."""
        for message in self.table.warnings:
            warnings.warn(message, stacklevel=3)


def not_a_cell(cell: str) -> str:
    if len(cell.removeprefix("-")) > 1:
        return f"{shown(cell)} is not one cell; set all cells apart, or none"
    return f"{cell!r} is not a cell"


def _check_rectangle(table: Table, rows: list[Cells]) -> None:
    if not rows and not table.notes:
        raise FormatError("there is no grid, as if the file were empty")
    if not rows:
        note = table.notes[-1]
        raise at_line(note.line, f"{shown(note.text)} is no row, and no grid follows")
    gaps = [below.line for above, below in pairwise(rows) if below.line > above.line + 1]
    if 0 < len(gaps) < len(rows) - 1 and not (table.size or table.has_edges):
        raise SeveralBoardsError(
            f"line {gaps[0]}: a blank line or comment parts this row from those above, as if a "
            "second board started; remove it, or give one board at a time"
        )
    first = rows[0]
    for row in rows:
        if not row.cells:
            raise at_line(row.line, "this row has 0 cells")
        if len(row.cells) != len(first.cells):
            for line, cells in (first, row):
                if wide := next((cell for cell in cells if len(symbol_of(cell)) > 2), None):
                    raise at_line(line, not_a_cell(wide))
            raise at_line(
                row.line,
                f"this row has {len(row.cells)} cells, "
                f"but the first (line {first.line}) has {len(first.cells)}",
            )
