"""A text as rows of fields, and the titles and comments around them."""

import csv
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine.arguments import shown
from ..refusals import at_line, several_boards

PADDING = ' \t,;"'
NUMBER = re.compile(r"(-?\d)(?:[.,]0*+)?(?:e\+00)?|(true)|false", re.IGNORECASE | re.ASCII)
"""A cell as a program prints it: `1`, `-1`, `1.0`, `1,0`, `1.000e+00` or `True`."""

JOINED_CELL = re.compile(r"-\d|.")
"""A cell of a joined row, where a hidden one is a negative number."""

COMMENT_MARK = re.compile(r"#++|//|```")
# Letters of any script, and the surrogates in which `decode` keeps those of legacy code pages.
_LETTER = r"[A-Za-z\xc0-\u1fff\u3040-\udcff]"
_WORD = re.compile(_LETTER + "{3}")
_SIZE = re.compile(r"(\d{1,9}) ?x ?(\d{1,9})(?: ?[x/] ?(\d{1,9}))?", re.IGNORECASE)
_SIZE_BEFORE_A_SLASH = re.compile(r"\d{1,9}x\d{1,9}x\d{1,9}(?=/)")
# "start" and a pair of numbers, or "start" and only such words as go with a cell.
_START = re.compile(
    r"(?:#|//)?\s*+start\b(?=\D*+\d)"
    r"(?:(?: at| cell)?\W*+\d++[\s,;]++\d"
    r"|(?:[\W\dxy]|at|cell|click|column|col|here|position|row)*+$)",
    re.IGNORECASE,
)
_DECIMAL_COMMAS = re.compile(r",0++[;\t]-?\d,0")  # `0,0;1,0` is two cells in much of Europe.
_MOST_NOTES = 1000


class Note(NamedTuple):
    """A line that is no row: a title, a comment, a size or a start cell."""

    line: int
    padded: str
    """The line as it stands, with a spreadsheet's empty fields."""

    @property
    def text(self) -> str:
        return self.padded.strip(PADDING)

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT_MARK.match(self.text))

    @property
    def size(self) -> tuple[int, ...]:
        """The width, height and perhaps mines, if the note is just that."""
        match = _SIZE.fullmatch(self.text)
        return tuple(int(number) for number in match.groups() if number) if match else ()


class Row(NamedTuple):
    line: int
    text: str
    fields: Sequence[str]
    """Cells that are joined make one field."""
    is_delimited: bool
    """Whether commas, semicolons or tabs part the fields. Only then can a field be empty."""


class SizeLine(NamedTuple):
    """A first line `ROWS COLS` or `ROWS COLS MINES`."""

    line: int
    rows: int
    columns: int
    mines: int | None = None


@dataclass
class Table:
    """The rows and notes of a text. Taking off labels or a size line changes it."""

    hidden: Collection[str] = ()
    """The symbols that may stand for a hidden cell. A board has none."""
    rows: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    start: Note | None = None
    size_line: SizeLine | None = None
    labels: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For "columns" and "rows", the line where their labels start, and how many there are."""
    may_have_labels: bool = True
    has_edges: bool = False
    """Whether brackets or bars show where the grid ends, so that no blank can be padding."""
    warnings: list[str] = field(default_factory=list)

    @property
    def size(self) -> tuple[int, ...]:
        """The first width, height and perhaps mines that the text states, if it does."""
        if size := self.size_line:
            return (size.columns, size.rows) + (() if size.mines is None else (size.mines,))
        return next((note.size for note in self.notes if note.size), ())

    def note_above(self, row: Row) -> Note | None:
        return next((note for note in self.notes if note.line == row.line - 1), None)

    def add_note(self, note: Note) -> None:
        if _START.match(note.text):
            if self.start:
                raise several_boards(f"line {note.line}")
            self.start = note
            return
        if self.rows and any(self.rows[-1].fields) and not note.is_comment:
            raise at_line(
                note.line,
                f"{shown(note.text)} is no row of the grid; start a comment with '#', "
                "and give one board at a time",
            )
        self.notes.append(note)
        if len(self.notes) > _MOST_NOTES:
            raise at_line(note.line, "there are more lines of text here than any board has")


def table_of(text: str, hidden: Collection[str]) -> Table:
    """Sort the lines of a text into rows and notes."""
    table = Table(hidden)
    size = _SIZE_BEFORE_A_SLASH.match(text)  # A whole `.mine` file on one line.
    if size and not _is_row_of_x(size[0], table, text.split("/", 3)[1:3]):
        table.add_note(Note(1, size[0]))
        text = text[size.end() + 1 :]
    lines = text.split("\n")
    hash_hides = _hash_hides_cells(lines, hidden)
    has_decimal_commas = _DECIMAL_COMMAS.search(text)
    for number, line in enumerate(lines, 1):
        bare = line.strip(PADDING)
        if bare == "Events:":  # What follows is the game of a RAWVF replay.
            break
        if is_note(bare, hidden) and not (
            (hash_hides and _is_hash_row(bare))
            or _is_row_of_x(bare, table, lines[number : number + 2])
        ):
            table.add_note(Note(number, line))
            continue
        if has_decimal_commas:
            line = line.replace(",", ".")
        if "/" in line:
            is_continued = number > 1 and lines[number - 2].rstrip().endswith("/")
            if len(table.rows) > 1 and any(table.rows[-1].fields) and not is_continued:
                raise several_boards(f"line {number}")
            table.rows += _rows_between_slashes(number, line)
        elif line.strip('"'):
            table.rows.append(row_of(number, line))
    return table


def _rows_between_slashes(number: int, line: str) -> list[Row]:
    texts = line.removesuffix("/").split("/")
    if not all(texts):
        raise at_line(number, "this row has 0 cells")
    return [row_of(number, text) for text in texts]


def is_note(bare: str, hidden: Collection[str] = ()) -> bool:
    """Whether a line, without its padding, is a comment, a size or a title.

    A title has a word, and at least two different letters that are no cells. That is not enough
    to pass over it: see `titles.check`.
    """
    if COMMENT_MARK.match(bare) or _SIZE.fullmatch(bare):
        return True
    if not _WORD.search(bare) or 2 * (bare.count(".") + bare.count("*")) >= len(bare):
        return False
    text = bare.upper()
    for symbol in ("TRUE", "FALSE", *hidden):
        text = text.replace(symbol, "")
    letters = set(re.findall(_LETTER, "".join(set(text)))) - set("HFM")
    return len(letters) >= 2 and letters != set("XO")


def _hash_hides_cells(lines: list[str], hidden: Collection[str]) -> bool:
    """Whether a row may start with `#`: not if the other rows hide cells in another way."""
    if "#" not in hidden:
        return False
    rows = "".join(line for line in lines if not is_note(line.strip(PADDING), hidden)).upper()
    return "#" in rows or not any(symbol in rows for symbol in hidden if symbol not in " #")


def _is_hash_row(bare: str) -> bool:
    """Whether a line that starts with `#` is a row, even one with a wrong character."""
    strangers = re.sub(r'[\d*.#?@HFMX \t,;"/]', "", bare)
    return bare[0] == "#" and len(strangers) <= 1 and not re.match(r"# .*\d\d", bare)


def _is_row_of_x(bare: str, table: Table, lines_below: list[str]) -> bool:
    """Whether a line such as `1X2` is a row, with X for a hidden cell, and not a size."""
    if not (size := _SIZE.fullmatch(bare)):
        return False
    if table.rows and len(table.rows[-1].text.strip(PADDING)) == len(bare):
        return True
    width = len(bare.replace(" ", ""))
    rows = [line for line in lines_below if line != bare and len(line.replace(" ", "")) == width]
    return width != int(size[1]) and "X" in "".join(rows).upper()


def row_of(number: int, text: str) -> Row:
    """Split a row at its commas, semicolons and tabs or, if it has none, at its spaces."""
    with_commas = text.replace(";", ",").replace("\t", ",")
    if "," not in with_commas:
        return Row(number, text, text.replace('"', "").split(), is_delimited=False)
    try:
        [fields] = csv.reader([with_commas.strip()], skipinitialspace=True)
        if len(fields) == 1 and '"' in fields[0]:  # A row of quoted cells was quoted as a whole.
            [fields] = csv.reader(fields, skipinitialspace=True)
    except csv.Error:  # One field is too long for it.
        fields = []
    if len(fields) < 2 or any("," in field and not NUMBER.fullmatch(field) for field in fields):
        fields = with_commas.split(",")  # The quotes are around a row, and not around a cell.
    return Row(number, text, [field.strip(PADDING) for field in fields], is_delimited=True)


def symbol_of(cell: str) -> str:
    """One spelling for each symbol: capitals, plain numbers, and a space for an empty field."""
    if number := NUMBER.fullmatch(cell):
        return number[1] or ("1" if number[2] else "0")
    return cell.upper() or " "
