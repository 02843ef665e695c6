"""A rectangle of cells, from lines that have a character for each."""

import re
from dataclasses import dataclass
from itertools import islice

from ...engine.errors import FormatError
from ...engine.geometry import check_size
from ...engine.grid import window_counts
from ..refusals import as_format_error, at_line, several_boards
from .page import Page

_ROW = re.compile(r"[^/\n]+")
_SECOND_LINE_OF_ROWS = re.compile(r"(?:(?<=[^/\n])\n|\n\n)\n*+(?=[^\n/]*+/)")
_VALUES = bytes.maketrans(b" 012345678", bytes([0, *range(9)]))


@dataclass(frozen=True)
class Grid:
    """The cells in row order, in capitals. A blank that stands for a zero is a space."""

    width: int
    height: int
    cells: str
    page: Page

    def line_of(self, index: int) -> int:
        """The line of the text that holds a cell."""
        rows = islice(_ROW.finditer(self.page.body), index // self.width, None)
        return self.page.line_at(next(rows).start())

    def holds(self, characters: str) -> bool:
        return any(character in self.cells for character in characters)

    def where(self, characters: str) -> bytes:
        """A byte a cell: 1 for these characters, else 0."""
        table = bytes(chr(code) in characters for code in range(256))
        return self.cells.encode("ascii", "replace").translate(table)

    def first_wrong(self, numbers: str, mines: str) -> int | None:
        """The first cell that is one of `numbers` and does not count the `mines` that touch it."""
        counts = int.from_bytes(window_counts(self.where(mines), self.width))
        stated = int.from_bytes(self.cells.encode("ascii", "replace").translate(_VALUES))
        wrong = (counts ^ stated) & int.from_bytes(self.where(numbers)) * 0xFF
        return len(self.cells) - (wrong.bit_length() + 7) // 8 if wrong else None

    def check_alphabet(self, alphabet: str, legend: str) -> None:
        if found := re.search(f"[^{re.escape(alphabet + alphabet.lower())}]", self.cells):
            index = found.start()
            stranger = "".join(_ROW.findall(self.page.body))[index]
            problem = (
                "is a mine to some and a hidden cell to others"
                if stranger in "xX"
                else "is not a cell"
            )
            raise at_line(self.line_of(index), f"{stranger!r} {problem}; write {legend}")


def rectangle(page: Page) -> Grid:
    """Rows end at a newline or a slash."""
    rows = without_empty_lines(page.body)
    if not rows:
        raise _no_grid(page)
    if "/" in rows:
        _check_slashes(page)
        rows = rows.removesuffix("/").replace("/\n", "\n").replace("/", "\n")
    rows += "\n"
    width, height = rows.index("\n"), rows.count("\n")
    if not page.size:
        _check_gaps(page, height)
    if len(rows) != (width + 1) * height or rows[width :: width + 1].count("\n") != height:
        raise _ragged(page, width)
    with as_format_error():
        check_size(width, height)
    cells = rows.replace("\n", "")
    return Grid(width, height, cells.upper() if cells.isascii() else cells, page)


def without_empty_lines(text: str) -> str:
    text = text.strip("\n")
    while "\n\n" in text:
        text = text.replace("\n\n", "\n")
    return text


def _no_grid(page: Page) -> FormatError:
    if not page.notes:
        return FormatError("there is no grid, as if the file were empty")
    note = page.notes[-1]
    return at_line(note.line, f"{note.text!r:.40} is no row, and no grid follows")


def _check_slashes(page: Page) -> None:
    for empty_row in ("//", "\n/"):
        if (offset := f"\n{page.body}".find(empty_row)) >= 0:
            raise at_line(page.line_at(offset), "this row has 0 cells")
    if "\n" not in page.body.strip("\n"):
        return
    if second := _SECOND_LINE_OF_ROWS.search(page.body, page.lines_above):
        raise several_boards(f"line {page.line_at(second.end())}")


def _check_gaps(page: Page, height: int) -> None:
    """Empty lines may part all rows or none. Unless a size is stated, more may be two boards."""
    rows = page.body.strip("\n")
    if "\n\n" not in rows:
        return
    while "\n\n\n" in rows:
        rows = rows.replace("\n\n\n", "\n\n")
    if rows.count("\n\n") < height - 1:
        gap = re.search(r"[^\n]\n\n+", page.body)
        assert gap is not None
        raise at_line(
            page.line_at(gap.end()),
            "a blank line or comment parts this row from those above, as if a second board "
            "started; remove it, or give one board at a time",
        )


def _ragged(page: Page, width: int) -> FormatError:
    even = re.match(rf"([/\n]*+)(?:[^/\n]{{{width}}}[/\n]++)*+([^/\n]*)", page.body)
    assert even is not None
    return at_line(
        page.line_at(even.start(2)),
        f"this row has {len(even[2])} cells, but the first (line {page.line_at(even.end(1))}) "
        f"has {width}",
    )
