"""Finding the rows of a grid among the titles, comments and separators that people add."""

import re
from dataclasses import dataclass, field

from ..engine.errors import FormatError
from ..engine.geometry import MAX_CELLS
from .decoding import numbered_lines
from .refusals import at_line, several_boards

_COMMENT = re.compile(r"(#|//|```)")
_WORD = re.compile(r"[^\W\d_]{3}")
# Letters that people use for cells. A run of them is a row, perhaps a wrong one, and no title.
_CELL_LETTERS = str.maketrans("", "", "xXoOhHfF")
_SIZE = re.compile(r"\d+ ?x ?\d+(?: ?[x/] ?\d+)?", re.IGNORECASE)
_START = re.compile(r"(?:#|//)?\s*+start\b(?=\D*+\d)", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;\t]")
_MOST_NOTES = 1000
_SLACK = 100_000  # For the digits and commas of titles.
PADDING = ' \t,;"'


@dataclass
class Table:
    """The lines of a text, each with its number: the grid's rows, and the notes around them."""

    rows: list[tuple[int, str]] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    start: tuple[int, str] | None = None
    blanks: set[int] = field(default_factory=set)
    """The places in `rows` that follow a blank line or a comment."""

    def add_note(self, number: int, note: str) -> None:
        if _START.match(note):
            if self.start:
                raise several_boards(f"line {number}")
            self.start = number, note
            return
        if self.rows and self.rows[-1][1].strip() and not _COMMENT.match(note):
            raise at_line(
                number,
                f"{note!r:.40} is no row of the grid; start a comment with '#', "
                "and give one board at a time",
            )
        self.notes.append((number, note))
        if len(self.notes) > _MOST_NOTES:
            raise at_line(number, "there are more lines of text here than any board has")

    def check_one_grid(self) -> None:
        """Blank lines may part all rows or none. Anything else may be several boards."""
        gaps = self.blanks - {0}
        if gaps and len(gaps) < len(self.rows) - 1:
            raise at_line(
                self.rows[min(gaps)][0],
                "a blank line or comment parts this row from those above, as if a second board "
                "started; remove it, or give one board at a time",
            )


def read_table(text: str, alphabet: str, legend: str) -> Table:
    """Sort the lines. It stops at the first row that holds what cannot be a cell."""
    cells = sum(map(text.count, alphabet))
    if cells > MAX_CELLS + _SLACK:
        raise FormatError(f"the grid is too large: the limit is {MAX_CELLS:,} cells")
    if sum(map(text.count, ",;\t/")) > 2 * cells + _SLACK:
        raise FormatError("the text is mostly separators, with no cells between them")
    stranger = re.compile(f'[^{re.escape(alphabet)} \t,;"/]')
    table = Table()
    previous = empty_row = 0
    for number, line in numbered_lines(text):
        bare = line.strip(PADDING)
        if bare == "Events:":  # The end of the board in a RAWVF replay.
            break
        if is_note(bare):
            table.add_note(number, bare)
        elif bare or not line.strip(" "):  # A line of spaces may be a row of safe cells.
            if found := stranger.search(line):
                raise no_cell(number, found[0], legend)
            if empty_row and bare:
                raise at_line(empty_row, f"this row's cells are empty; write {legend}")
            if number > previous + 1:
                table.blanks.add(len(table.rows))
            table.rows.append((number, line))
            previous = number
            if len(table.rows) > MAX_CELLS + 1:
                raise at_line(number, f"the grid is too large: the limit is {MAX_CELLS:,} cells")
        elif table.rows and line.strip(" ") != "\t":
            empty_row = number
    return table


def is_note(bare: str) -> bool:
    """Whether a line, without its padding, is a comment, a size or a title."""
    if _COMMENT.match(bare) or _SIZE.fullmatch(bare):
        return True
    letters = _WORD.search(bare) and _WORD.search(bare.translate(_CELL_LETTERS) + "aa")
    return bool(letters) and 2 * (bare.count(".") + bare.count("*")) < len(bare)


def no_cell(number: int, character: str, legend: str) -> FormatError:
    if character in "xX":
        return at_line(
            number, f"{character!r} is a mine to some and a hidden cell to others; write {legend}"
        )
    return at_line(number, f"{character!r} is not a cell; write {legend}")


def split_cells(table: Table) -> Table:
    """The same table with a character a cell, and with rows that were joined by '/' apart."""
    split = Table(notes=table.notes, start=table.start)
    blank = False
    for place, (number, line) in enumerate(table.rows):
        blank = blank or place in table.blanks or not line.strip()
        if line.strip():
            if blank or (split.rows and "/" in line and not table.rows[place - 1][1].endswith("/")):
                if "/" in line and split.rows:
                    raise several_boards(f"line {number}")
                split.blanks.add(len(split.rows))
            rows = line.strip().removesuffix("/").split("/")
            split.rows += [(number, _cells(number, row)) for row in rows]
            blank = False
    _drop_empty_columns(split)
    return split


def _cells(number: int, row: str) -> str:
    """The cells of a row, with a space for each empty one of a spreadsheet."""
    if not _SEPARATOR.search(row) and " " not in row:
        return row.strip('"')
    fields = _SEPARATOR.split(row) if _SEPARATOR.search(row) else row.split()
    cells = [cell.strip(' "') for cell in fields]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:  # A whole row in one column of a spreadsheet.
        return (
            filled[0].replace(" ", "") if len(filled[0]) > 1 else "".join(c or " " for c in cells)
        )
    if wide := next((cell for cell in cells if len(cell) > 1), None):
        raise at_line(number, f"{wide!r:.40} is not one cell; set all cells apart, or none")
    return "".join(cell or " " for cell in cells)


def _drop_empty_columns(table: Table) -> None:
    """A spreadsheet pads a grid with empty columns. An empty cell within it could be anything."""
    margin = min((len(row) - len(row.lstrip()) for _, row in table.rows), default=0)
    for place, (number, row) in enumerate(table.rows):
        if " " in row:
            row = row[margin:].rstrip()
            if " " in row:
                raise at_line(number, "a cell is empty; write '.' or a digit for a safe cell")
            table.rows[place] = number, row


def join_rows(rows: list[tuple[int, str]], alphabet: str, legend: str) -> str:
    """The cells of all rows, once they are known to make a rectangle of the alphabet."""
    if not rows:
        raise FormatError(f"there is no grid, as if the file were empty: write rows of {legend}")
    first, width = rows[0][0], len(rows[0][1])
    stranger = re.compile(f"[^{re.escape(alphabet)}]")
    for number, row in rows:
        if found := stranger.search(row):
            raise no_cell(number, found[0], legend)
    for number, row in rows:
        if len(row) != width or not row:
            raise at_line(
                number, f"this row has {len(row)} cells, but the first (line {first}) has {width}"
            )
    return "".join([row for _, row in rows])
