"""Setting the titles and comments of a text apart from its rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ...engine.errors import FormatError
from ..refusals import at_line, several_boards

PADDING = ' \t,;"'
SEPARATOR = re.compile(r"[,;\t]")

_COMMENT = re.compile(r"#|//|```")
_WORD = re.compile(r"(?:[^\W\d_]|[\udc80-\udcff]){3}")
# Letters that people use for cells. A run of them is a row, perhaps a wrong one, and no title.
_CELL_LETTERS = str.maketrans("", "", "xXoOhHfF")
_CELLS = r'0-9*.HFM?@ \t,;"/'
_ROW = re.compile(rf"(?:true|false|[{_CELLS}])++", re.IGNORECASE)
_HASH_ROW = re.compile(rf'^[ \t"]*+#[#X{_CELLS}]*+$', re.MULTILINE)
_OTHER_ROW = re.compile(rf'^[ \t"]*+[0-9*.F?@][#X{_CELLS}]*+$', re.MULTILINE)
_H_ROW = re.compile(rf"^(?=[^H\n]*+H)[{_CELLS}]++$", re.MULTILINE | re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,9}) ?x ?(\d{1,9})(?: ?[x/] ?(\d{1,9}))?", re.IGNORECASE)
_SIZE_BEFORE_A_SLASH = re.compile(r"(\d{1,9}x\d{1,9}x\d{1,9})/")
_START = re.compile(r"(?:#|//)?\s*+start\b(?=\D*+\d)", re.IGNORECASE)
_MOST_NOTES = 1000
_BLOCK = 2**20


class Note(NamedTuple):
    line: int
    text: str
    padded: str = ""
    """The line as it stood, with a spreadsheet's empty cells."""

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.text))

    @property
    def size(self) -> tuple[int, ...]:
        """The width, height and perhaps mines, if the note is just that."""
        match = _SIZE.fullmatch(self.text)
        return tuple(int(number) for number in match.groups() if number) if match else ()


class SizeLine(NamedTuple):
    """A first line `ROWS COLS`."""

    line: int
    rows: int
    columns: int


class Axis(NamedTuple):
    """Labels that were taken off, and so how many columns or rows there must be."""

    line: int
    length: int


@dataclass
class Page:
    """A text with the line of each note left empty, and the notes."""

    body: str = ""
    notes: list[Note] = field(default_factory=list)
    start: Note | None = None
    size_line: SizeLine | None = None
    header: Axis | None = None
    index: Axis | None = None

    def add(self, note: Note, *, after_a_row: bool = False) -> None:
        if _START.match(note.text):
            if self.start:
                raise several_boards(f"line {note.line}")
            self.start = note
            return
        if after_a_row and not note.is_comment:
            raise at_line(
                note.line,
                f"{note.text!r:.40} is no row of the grid; start a comment with '#', "
                "and give one board at a time",
            )
        self.notes.append(note)
        if len(self.notes) > _MOST_NOTES:
            raise at_line(note.line, "there are more lines of text here than any board has")

    @property
    def size(self) -> tuple[int, ...]:
        """The first size that the text states, if it does."""
        if self.size_line:
            return self.size_line.columns, self.size_line.rows
        return next((note.size for note in self.notes if note.size), ())

    @property
    def lines_above(self) -> int:
        """How many lines lie above the first row."""
        return len(self.body) - len(self.body.lstrip("\n"))

    def note_at(self, line: int) -> Note | None:
        return next((note for note in self.notes if note.line == line), None)

    def line_at(self, offset: int) -> int:
        return self.body.count("\n", 0, offset) + 1

    def with_body(self, body: str) -> Self:
        return replace(self, body=body)

    def with_each_line(self, convert: Callable[[str], str]) -> Self:
        """Convert every line. Equal lines share a call, since a tall grid has few kinds of row."""
        parts, above = [], 0
        for block in _blocks(self.body):
            lines = block.split("\n")
            converted = dict.fromkeys(lines, "")
            for line in converted:
                try:
                    converted[line] = convert(line)
                except FormatError as error:
                    raise at_line(above + lines.index(line) + 1, str(error)) from None
            parts.append("\n".join(map(converted.__getitem__, lines)))
            above += len(lines)
        return self.with_body("\n".join(parts))


def page_of(text: str, *, hash_rows: bool = False) -> Page:
    """With `hash_rows`, a line of cells that starts with `#` may be a row, and no comment."""
    page, parts, done, number, after_a_row = Page(), [], 0, 1, False
    if size := _SIZE_BEFORE_A_SLASH.match(text):  # A whole `.mine` file on one line.
        page.add(Note(1, size[1]))
        text = text[size.end() :]
    for start, end in _lines_with_notes(text, "#" if hash_rows and _has_hash_rows(text) else ""):
        parts.append(above := text[done:start])
        number += above.count("\n")
        if last := above.rstrip("\n").rpartition("\n")[2]:
            after_a_row = bool(last.strip(PADDING))
        note = Note(number, text[start:end].strip(PADDING), text[start:end])
        if note.text == "Events:":  # What follows is the game of a RAWVF replay.
            return page.with_body("".join(parts))
        page.add(note, after_a_row=after_a_row)
        done = end
    return page.with_body("".join([*parts, text[done:]]))


def is_note(bare: str) -> bool:
    """Whether a line, without its padding, is a comment, a size or a title."""
    if _COMMENT.match(bare) or _SIZE.fullmatch(bare):
        return True
    if 2 * (bare.count(".") + bare.count("*")) >= len(bare) or _ROW.fullmatch(bare):
        return False
    return bool(_WORD.search(bare) and _WORD.search(bare.translate(_CELL_LETTERS) + "aa"))


def _lines_with_notes(text: str, hashes: str) -> Iterator[tuple[int, int]]:
    """Where each note's line starts and ends. Only lines with a stray character are looked at."""
    stray = re.compile(rf"[^{_CELLS}hfm{hashes}\n-]")
    if "//" in text:
        stray = re.compile(f"{stray.pattern}|//")
    end = 0
    for _ in range(100 * _MOST_NOTES):  # Past so many odd rows, a note is refused as a bad row.
        if not (found := stray.search(text, end)):
            return
        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.start()) % (len(text) + 1)
        line = text[start:end]
        if is_note(line.strip(PADDING)) and not (hashes and _HASH_ROW.fullmatch(line)):
            yield start, end


def _has_hash_rows(text: str) -> bool:
    """Whether `#` hides cells: no `H` does, and the first such line is as long as the others."""
    if "#" not in text or not (first := _HASH_ROW.search(text)) or _H_ROW.search(text):
        return False
    other, padding = _OTHER_ROW.search(text) or first, str.maketrans("", "", PADDING)
    return len(first[0].translate(padding)) == len(other[0].translate(padding))


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find("\n", start + _BLOCK)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]
