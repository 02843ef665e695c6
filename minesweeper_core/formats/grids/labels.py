"""Rows and columns that look like cells, but only number the grid or give its size."""

import re
from collections.abc import Sequence
from string import ascii_letters, ascii_uppercase

from ..refusals import at_line, several_boards
from .table import NUMBER, Row, SizeLine, Table, row_of, symbol_of

_INDEX_NAME = re.compile(r"|[^\W\dHFMhfm][\w\\]*+")
_SIZE_LINE = re.compile(r'[\s"]*+(\d{1,9})[ \t,;"]++(\d{1,9})(?:[ \t,;"]++(\d{1,9}))?[\s,;"]*+')


def take_labels(table: Table) -> None:
    """Take off a header and a first column that count, as pandas and spreadsheets write them.

    An edge of a board may read 0, 1, 2, 3, 4, but only up to a mine. So numbers that count along
    a whole edge of three or more, or down seven rows, are no cells.
    """
    rows = [row for row in table.rows if any(row.fields)]
    if not rows or not table.may_have_labels:
        return
    first, *below = rows
    title = table.note_above(first)
    if below and _is_numbered(below[:3]) and (labels := _beside_a_corner(table, first, below[0])):
        _take_header(table, first, labels)
        _take_index(table)
    elif table.size[:2] == (sum(map(bool, first.fields)), len(rows)):
        return
    elif title and _is_numbered(rows) and _names_columns(table, row_of(*title), rows):
        table.notes.remove(title)
        _take_index(table)
    elif below and _is_header(table, first, below):
        has_index = _has_index(table, below)
        _take_header(table, first, first.fields[has_index:])
        if has_index:
            _take_index(table)
    elif _has_index(table, rows):
        _take_index(table)


def _counts(labels: Sequence[str]) -> bool:
    """Whether labels run 0, 1, 2 or 1, 2, 3, perhaps after a name; or A, B, C."""
    letters = [label.upper() for label in labels[:26]]
    numbers = [label.lstrip(ascii_letters + "_ ") for label in labels]
    return bool(labels) and (
        letters == list(ascii_uppercase[: len(labels)])
        or any(numbers == list(map(str, range(first, first + len(labels)))) for first in (0, 1))
    )


def _is_numbered(rows: list[Row]) -> bool:
    firsts = [row.fields[0] for row in rows[:7]]
    return firsts[0].isdigit() and _counts(firsts)


def _beside_a_corner(table: Table, header: Row, row: Row) -> Sequence[str]:
    """A header's labels, if they count all columns but the first.

    The corner is the field above the row labels: empty, a name, or missing if spaces part fields.
    """
    corner, *rest = header.fields
    is_name = _INDEX_NAME.fullmatch(corner) and corner.upper() not in table.hidden
    labels = rest if is_name and (row.is_delimited or len(rest) > 1) else header.fields
    is_header = len(labels) == len(row.fields) - 1 and _counts(list(filter(None, labels)))
    return labels if is_header else ()


def _names_columns(table: Table, title: Row, rows: list[Row]) -> bool:
    """Whether a title is a header with words in it, and a corner above the first column."""
    corner, *names = title.fields
    if not corner:
        return all(names) and len(names) == len(rows[0].fields) - 1
    return max(len(names), len(rows)) >= 3 and bool(_beside_a_corner(table, title, rows[0]))


def _is_header(table: Table, header: Row, below: list[Row]) -> bool:
    """Whether a row labels every column. One or two numbers are more often a row or a size."""
    labels = list(filter(None, header.fields))
    if len(header.fields) != len(below[0].fields) or not _counts(labels):
        return False
    if len(labels) > 2:
        return True
    if not header.is_delimited:
        if labels == ["0"]:
            return _zero_is_no_cell(table, below)
        are_floats = all(len(cell) > 2 and NUMBER.fullmatch(cell) for cell in below[0].fields)
        return are_floats and labels != ["1", "2"]
    if labels == ["0", "1"] and not table.size and _fields_of(below) <= {"0", "1", ""}:
        table.warnings.append(
            f"line {header.line}: '0,1' is read as a row; if it is a header, "
            f"put the size 2x{len(below)} above it"
        )
        return False
    return len(labels) == 2 and not (labels == ["1", "2"] and _is_terminator(below[-1]))


def _has_index(table: Table, rows: list[Row]) -> bool:
    """Whether a first column counts the rows: at least three, or from a 0 that can be no cell."""
    is_enough = len(rows) >= 3 or (rows[0].fields[0] == "0" and _zero_is_no_cell(table, rows))
    return rows[0].is_delimited and is_enough and _is_numbered(rows)


def _zero_is_no_cell(table: Table, rows: list[Row]) -> bool:
    """Whether safe cells are written as floats, bools or dots, so that a plain 0 is a label."""
    cells = _fields_of(rows).difference(table.hidden)
    return not table.size and any(re.search("[.eE]", cell) for cell in cells)


def _fields_of(rows: list[Row]) -> set[str]:
    return set().union(*(row.fields for row in rows))


def _take_header(table: Table, header: Row, labels: Sequence[str]) -> None:
    table.labels["columns"] = header.line, sum(map(bool, labels))
    table.rows.remove(header)


def _take_index(table: Table) -> None:
    indices = [index for index, row in enumerate(table.rows) if any(row.fields)]
    top = table.rows[indices[0]]
    table.labels["rows"] = top.line, len(indices)
    for due, index in enumerate(indices, int(top.fields[0])):
        row = table.rows[index]
        if row.fields[0] != str(due):
            raise at_line(row.line, f"this is row {row.fields[0]:.20}, but {due} is due")
        after_label = row.text.partition(row.fields[0])[2][1:]
        table.rows[index] = row._replace(text=after_label, fields=row.fields[1:])


def take_size_line(table: Table) -> None:
    """Take off a first line `ROWS COLS` or `ROWS COLS MINES`, and a last line `0 0`."""
    rows = [row for row in table.rows if any(row.fields)]
    if table.labels or not rows or not (match := _SIZE_LINE.fullmatch(rows[0].text)):
        return
    first, *below = rows
    numbers = [int(number) for number in match.groups() if number]
    if not below or _is_a_row(table, first, numbers, below):
        return
    table.size_line = SizeLine(first.line, *numbers)
    del table.rows[: table.rows.index(first) + 1]
    if _is_terminator(below[-1]) and (last := table.rows.index(below[-1])) >= numbers[0]:
        del table.rows[last:]
    elif len(below) > numbers[0] + 1 and _SIZE_LINE.fullmatch((second := below[numbers[0]]).text):
        raise several_boards(f"line {second.line}")


def _is_terminator(row: Row) -> bool:
    """Programming exercises end their input with `0 0`."""
    return row.text.split() == ["0", "0"]


def _is_a_row(table: Table, first: Row, numbers: list[int], below: list[Row]) -> bool:
    """Whether two or three numbers are the top row of a narrow grid, and not its size."""
    as_wide = re.compile(rf'(?:[\s,;"]*+-?[^\s,;"](?![^\s,;"])){{{len(numbers)}}}[\s,;"]*+')
    if max(numbers) > 9 or not all(as_wide.fullmatch(row.text) for row in below):
        return False
    symbols = {symbol_of(cell) for cell in _fields_of(below)}
    if table.size or numbers[:2] != [len(below), len(numbers)] or (9 in numbers and "9" in symbols):
        return True
    # The numbers fit as a size. Only these can be a row of clues too, above a row of mines.
    if numbers not in ([2, 2], [2, 3, 2]) or set(below[0].fields) & set("012345678"):
        return False
    if len(numbers) == 3 or symbols & set("HFM?#"):
        table.warnings.append(
            f"line {first.line}: this is read as a row; if it is the size, join the cells below"
        )
        return True
    if "." not in symbols:
        raise at_line(first.line, "this may be a row or a header; join the cells, or remove it")
    return False
