"""Boards as grids of text, in the ways that people write them."""

import re

from ..engine.geometry import Position
from ..engine.grid import window_counts
from ..engine.layout import Layout
from .board_file import BoardFile
from .refusals import as_format_error, at_line
from .table import Table, join_rows, no_cell, read_table, split_cells

_LEGEND = "'*' for a mine and '.' for a safe cell"
_KATA_HEADER = re.compile(r"[\s\"]*+(\d{1,9})[ \t,;\"]++(\d{1,9})[\s,;\"]*+")
_START = re.compile(
    r"[#/\s]*+start(?: at| cell)?[\s:=(\[]*+(\d{1,9})[\s,;\"]++(\d{1,9})[\s)\]]*+", re.IGNORECASE
)
_SIZE = re.compile(r"(\d{1,9}) ?x ?(\d{1,9})(?: ?[x/] ?(\d{1,9}))?", re.IGNORECASE)
_FIELD = re.compile(r"(width|height|mines): *+(\d{1,9})", re.IGNORECASE)


def read(text: str) -> BoardFile:
    table = read_table(text, "*.0123456789", _LEGEND)
    if table.notes and not table.rows:
        number, note = table.notes[-1]
        raise at_line(number, f"{note!r:.40} is no row, and no grid follows: write {_LEGEND}")
    header = _take_kata_header(table)
    if _only_stars_and_spaces(table):
        _check_no_row_was_stripped(table, header)
    else:
        table = split_cells(table)
    if not header:
        table.check_one_grid()
    cells = join_rows(table.rows, "*. 012345678", _LEGEND)
    width, height = len(table.rows[0][1]), len(table.rows)
    mine = "1" if not cells.strip("01") else "*"
    with as_format_error():
        layout = Layout.from_bytes(
            width, height, cells.encode().translate(bytes(c == ord(mine) for c in range(256)))
        )
    if mine == "*" and re.search(r"[1-8]", cells):
        _check_digits(table, cells, layout)
    if header and header[1:] != (height, width):
        raise at_line(
            header[0],
            f"the header says {header[1]} rows of {header[2]}, but there are {height} of {width}",
        )
    _check_notes(table, layout)
    _check_title_is_no_row(table, cells)
    return with_start(BoardFile(layout), table.start)


def write(board: BoardFile) -> str:
    start = f"# start {board.start.x},{board.start.y}\n" if board.start else ""
    return f"{start}{board.layout}"


def _take_kata_header(table: Table) -> tuple[int, int, int] | None:
    """Remove a first line `ROWS COLS`, and a last `0 0`. Gives its line, rows and columns."""
    filled = (place for place, (_, row) in enumerate(table.rows) if row.strip())
    first = next(filled, None)
    if first is None or not (match := _KATA_HEADER.fullmatch(table.rows[first][1])):
        return None
    number, rows, columns = table.rows[first][0], int(match[1]), int(match[2])
    rest = table.rows[first + 1 :]
    if max(rows, columns) <= 8 and all(_is_two_cells_apart(row) for _, row in rest if row.strip()):
        # The line may as well be the first row of a grid two cells wide.
        if (rows, columns) != (len(rest), 2):
            return None
        if not any("." in row for _, row in rest):
            raise at_line(number, "this may be a row or a header; join the cells, or remove it")
    if len(rest) > rows and rest[-1][1].split() == ["0", "0"]:
        rest.pop()
    table.rows, table.blanks = rest, set()
    return number, rows, columns


def _is_two_cells_apart(row: str) -> bool:
    return bool(re.fullmatch(r'[\s"]*+[*.\d][ \t,;"]++[*.\d][\s,;"]*+', row))


def _only_stars_and_spaces(table: Table) -> bool:
    if any(row.strip("* ") for _, row in table.rows):
        return False
    if any("*" in row for _, row in table.rows):
        return True
    return len(table.rows) > 1 and len(table.rows[0][1]) > 1  # Else it is just an empty file.


def _check_no_row_was_stripped(table: Table, header: object) -> None:
    """Where a space is a safe cell, an empty line may be a row that an editor trimmed."""
    noted = {line for line, _ in (*table.notes, table.start or (0, ""))}
    untrimmed = any(row.endswith(" ") for _, row in table.rows)
    for place in () if header else sorted(table.blanks):
        number = table.rows[place][0] - 1
        if number not in noted and (place or not untrimmed):
            raise at_line(number, "this empty line may be a row of safe cells; write them as '.'")


def _check_digits(table: Table, cells: str, layout: Layout) -> None:
    width = layout.width
    counts = window_counts(bytes(layout), width)
    for digit in re.finditer(r"\d", cells):
        if int(digit[0]) != (count := counts[digit.start()]):
            y, x = divmod(digit.start(), width)
            raise at_line(
                table.rows[y][0],
                f"the cell at ({x},{y}) says {digit[0]}, but touches {count} mines",
            )


def _check_notes(table: Table, layout: Layout) -> None:
    """Hold the sizes that a title states against the grid, and find rows among the comments."""
    for number, note in table.notes:
        # Some write a mine as '#'. Such a row must not vanish as a comment.
        if re.fullmatch(rf"#(?:[ \t,;]*+[#*.\d]){{{layout.width - 1}}}", note):
            raise no_cell(number, "#", _LEGEND)
        stated = {}
        if size := _SIZE.fullmatch(note):
            stated = dict(zip(("width", "height", "mines"), size.groups(), strict=True))
        elif field := _FIELD.fullmatch(note):
            stated = {field[1].lower(): field[2]}
        if any(value and int(value) != getattr(layout.spec, key) for key, value in stated.items()):
            raise at_line(number, f"the header says {note!r}, but the grid is {layout.spec}")


def _check_title_is_no_row(table: Table, cells: str) -> None:
    """A first row with a word in it, such as a spreadsheet's NaN, must not pass for a title."""
    first, row = table.rows[0]
    note = dict(table.notes).get(first - 1, "")
    if not note.startswith(("# ", "//")) and not _SIZE.fullmatch(note):
        alike = sum(map(note.count, "*." if "." in cells else "*012345678"))
        if alike >= max(len(row) / 2, 2):
            raise at_line(
                first - 1, f"{note!r:.40} may be a title or a damaged row; start a title with '# '"
            )


def with_start(board: BoardFile, line: tuple[int, str] | None) -> BoardFile:
    """The board, with the start cell that a line states."""
    if line is None:
        return board
    if not (match := _START.fullmatch(line[1])):
        raise at_line(line[0], "write the start cell as '# start X,Y'")
    start = Position(int(match[1]), int(match[2]))
    if board.start not in (None, start):
        raise at_line(line[0], "the board below has another start cell")
    with as_format_error(f"line {line[0]}"):
        return BoardFile(board.layout, start)
