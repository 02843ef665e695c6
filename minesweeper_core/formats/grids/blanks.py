"""The two readings of a space or an empty field: it is a cell, or it is padding."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...engine.errors import FormatError
from ..refusals import at_line
from .grid import Cells, Grid
from .table import JOINED_CELL, NUMBER, Row, Table, symbol_of

_NUMBERS, _MINES, _UNOPENED = set("12345678"), {"*", "M", "-1"}, set("HF?#")
_SIGN = re.compile(r"-\d?")


def as_padding(table: Table) -> Grid:
    """The grid without the blanks around it. An empty field within it could be anything."""
    rows = table.rows if table.has_edges else _without_empty_rows(table.rows)
    # Alone on a line, `1.0` is three cells, unless the whole grid is a column of such numbers.
    is_column = table.size[:1] in ((), (1,)) and all(
        NUMBER.fullmatch(field) and field[-1] != "." for row in rows for field in row.fields
    )
    grid = [Cells(row.line, _cells(row, is_column=is_column)) for row in rows]
    grid = _with_signs_joined(table, grid)
    return Grid(table, grid if table.has_edges else _without_margins(grid))


def _without_empty_rows(rows: list[Row]) -> list[Row]:
    """A spreadsheet's empty rows are padding only above and below the others."""
    filled = [index for index, row in enumerate(rows) if any(row.fields)]
    return [row for row in rows[filled[0] : filled[-1] + 1] if row.text.strip()] if filled else []


def _cells(row: Row, *, is_column: bool) -> Sequence[str]:
    """The fields; or, if only one is filled, the cells that are joined in it."""
    filled = [field for field in row.fields if field]
    if len(filled) != 1 or len(filled[0]) == 1:
        return row.fields
    if NUMBER.fullmatch(filled[0]) and (is_column or row.is_delimited):
        return row.fields
    return filled[0].split() if " " in filled[0] else filled[0]


def _with_signs_joined(table: Table, rows: list[Cells]) -> list[Cells]:
    """In a joined row, a hidden `-2` is one cell, unless the rows also fit with `-` as a cell."""
    signs = {sign for _, cells in rows if isinstance(cells, str) for sign in _SIGN.findall(cells)}
    if len(signs) != 1 or not signs <= set(table.hidden) - {"-"}:
        return rows
    signed = [
        Cells(line, JOINED_CELL.findall(cells) if isinstance(cells, str) else cells)
        for line, cells in rows
    ]
    if "-" not in table.hidden or not _fit(table, rows):
        return signed
    if _fit(table, signed):
        table.warnings.append(
            f"line {rows[0].line}: '-' is read as a hidden cell; if {signs.pop()!r} is one, "
            f"put the size {len(signed[0].cells)}x{len(signed)} above the grid"
        )
    return rows


def _fit(table: Table, rows: list[Cells]) -> bool:
    return len({len(cells) for _, cells in rows}.union(table.size[:1])) == 1


def _without_margins(rows: list[Cells]) -> list[Cells]:
    if all(isinstance(cells, str) or all(cells) for _, cells in rows):
        return rows
    for line, cells in rows:
        if not any(cells):
            raise at_line(line, "this row's cells are empty; write '.' for a safe cell")
    margin = min(next(x for x, cell in enumerate(cells) if cell) for _, cells in rows)
    trimmed = [Cells(line, cells[margin : margin + sum(map(bool, cells))]) for line, cells in rows]
    for line, cells in trimmed:
        if not all(cells):
            raise at_line(line, "a cell is empty; write '.' or a digit for a safe cell")
    return trimmed


def as_cells(table: Table) -> Grid | None:
    """The grid with nothing stripped, or None if its blanks cannot be cells."""
    is_sheet = any(row.is_delimited for row in table.rows)
    rows = [
        Cells(row.line, row.fields if is_sheet else row.text.replace('"', "")) for row in table.rows
    ]
    blank = "" if is_sheet else " "
    if not any(blank in cells for _, cells in rows):
        return None
    typed = {symbol_of(cell) for cell in set().union(*(row.cells for row in rows))} - {" "}
    if " " in table.hidden:
        is_only_symbol = is_sheet and typed <= set("012345678F")
        return Grid(table, rows) if is_only_symbol else None
    unopened = _UNOPENED.union(table.hidden)
    if not typed <= _NUMBERS | _MINES | unopened:
        return None
    if typed <= _MINES or (is_sheet and typed == {"1"}):
        is_empty_file = not typed and (len(rows) < 2 or len(rows[0].cells) < 2)
        return None if is_empty_file else _among_mines(table, rows, is_sheet=is_sheet)
    # A number touches its mines, so among numbers a space in every second column is no cell.
    if not is_sheet and not any("".join(cells[1::2]).strip() for _, cells in rows):
        rows = [Cells(line, cells[::2]) for line, cells in rows]
    return _among_numbers(table, rows, unopened, is_sheet=is_sheet)


def _among_mines(table: Table, rows: list[Cells], *, is_sheet: bool) -> Grid:
    """Every blank is a safe cell. An empty line or row that may be safe cells too is refused."""
    if table.size or table.has_edges:
        return Grid(table, rows)
    # An empty line above the grid may be a trimmed row, unless other rows still end in spaces.
    may_be_trimmed = not any(cells and not cells[-1].strip() for _, cells in rows)
    lines = [0] * may_be_trimmed + [row.line for row in rows]
    noted = {note.line for note in (*table.notes, table.start) if note}
    noted.update(line for line, _ in table.labels.values())
    for above, below in pairwise(lines):
        if below - 1 > above and below - 1 not in noted:
            raise at_line(
                below - 1, "this empty line may be a row of safe cells; write them as '.'"
            )
    title = table.note_above(table.rows[0])
    is_title = title and not title.is_comment and not title.text.startswith("sep=")
    if is_sheet and is_title and not any(rows[0].cells):
        raise at_line(
            rows[0].line,
            "this empty row may be safe cells, or a gap under the title; start the title with #",
        )
    return Grid(table, rows)


def _among_numbers(
    table: Table, rows: list[Cells], unopened: set[str], *, is_sheet: bool
) -> Grid | None:
    """As zeros, blanks must fill out a rectangle, and touch no mine or unopened cell."""
    try:
        grid = Grid(table, rows)
    except FormatError:
        return None
    if not grid.holds(" ") or table.size[:2] not in ((), (grid.width, grid.height)):
        return None
    may_be_mines = _MINES | unopened
    checked = {" "} if grid.holds(*unopened) else {" ", *_NUMBERS}
    if any(grid.miscounts(checked, may_be_mines)):
        return None
    if table.size or table.has_edges or len(table.labels) == 2:
        return grid
    return _unless_padded(grid, is_sheet=is_sheet)


def _unless_padded(grid: Grid, *, is_sheet: bool) -> Grid:
    """Blanks that are valid zeros may still be indentation, or padding around a smaller grid."""
    table, cells = grid.table, grid.spell(dict.fromkeys(grid.symbols - {" "}, "x"))
    lines = [cells[start : start + grid.width] for start in range(0, len(cells), grid.width)]
    filled = [y for y, line in enumerate(lines) if line.strip()]
    top, height = filled[0], filled[-1] + 1 - filled[0]
    left = min(lines[y].index("x") for y in filled)
    width = max(lines[y].rindex("x") for y in filled) + 1 - left

    is_indented = left > 0 and not is_sheet
    is_full_block = cells.count("x") == width * height
    looks_padded = is_full_block and (
        width == grid.width or height == grid.height or (is_sheet and left > 0 and top > 0)
    )
    if not (looks_padded or is_indented):
        return grid
    line = grid.rows[0].line
    doubt = "the blanks around these rows may be zeros or padding"
    is_only_indented = is_indented and (left + width, height) == (grid.width, grid.height)
    # A margin that is read as zeros makes another board, but changes no odds of a position.
    if (looks_padded and not is_only_indented) if table.hidden else not is_full_block:
        raise at_line(line, f"{doubt}, such as indentation; write a zero as '.', or remove them")
    if not looks_padded:
        table.warnings.append(
            f"line {line}: {doubt}; they are read as zeros, so remove any padding"
        )
        return grid
    table.warnings.append(
        f"line {line}: {doubt}; they are read as padding, so if they are zeros, "
        f"put the size {grid.width}x{grid.height} above the grid"
    )
    return as_padding(table)
