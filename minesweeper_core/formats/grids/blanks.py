"""The dialect in which a space, or a spreadsheet's empty cell, is a safe cell."""

import re

from ...engine.errors import FormatError
from ..refusals import at_line
from .dialects import each_row, joined, split
from .grid import Grid, rectangle
from .page import SEPARATOR, Page

_NUMBERS, _MINES, _UNOPENED = "12345678", "*Mm", "HF?#hf"
_OF_ANOTHER_DIALECT = re.compile(rf'[^{_NUMBERS}{_MINES}{_UNOPENED} \t,;"/\n]')
_SPACED_ROWS = re.compile(r"(?:[^\n/] |[^\n/]?\n)*+[^\n/]?")


def read(page: Page) -> Grid | None:
    """The grid with nothing stripped, or None if its blanks are no cells."""
    if not any(blank in page.body for blank in " \t,;") or _OF_ANOTHER_DIALECT.search(page.body):
        return None
    typed = {character for character in _NUMBERS + _MINES + _UNOPENED if character in page.body}
    is_spreadsheet = bool(SEPARATOR.search(page.body))
    try:
        page = page.with_each_line(_fields) if is_spreadsheet else page
    except FormatError:
        return None
    # A number touches its mines, so among numbers a space in every second column is no cell.
    if typed - set(_MINES) and not is_spreadsheet and _SPACED_ROWS.fullmatch(page.body):
        page = page.with_each_line(lambda line: line[::2])
    body = page.body.replace('"', "")
    if " " not in body or not (typed or "  \n " in body):
        return None
    if is_spreadsheet and typed == {"1"}:
        body = body.replace("1", "*")
    elif typed - set(_MINES):
        return _among_numbers(page.with_body(body), is_spreadsheet=is_spreadsheet)
    page = page.with_body(body)
    _check_no_row_was_trimmed(page)
    if is_spreadsheet:
        _check_no_gap_under_the_title(page)
    return rectangle(page)


def _fields(line: str) -> str:
    return each_row(line, lambda row: row and joined(split(row, SEPARATOR)))


def _among_numbers(page: Page, *, is_spreadsheet: bool) -> Grid | None:
    """Blanks may also be padding, or set cells apart. As zeros they must fill out a rectangle,
    and touch no mine or unopened cell.
    """
    try:
        grid = rectangle(page)
    except FormatError:
        return None
    if page.size[:2] not in ((), (grid.width, grid.height)):
        return None
    checked = " " if grid.holds(_UNOPENED) else " " + _NUMBERS
    if grid.first_wrong(checked, _MINES + _UNOPENED) is not None:
        return None
    is_sized = page.size or (page.header and page.index)
    if not is_sized and _may_be_padded(grid, is_spreadsheet=is_spreadsheet):
        raise at_line(
            grid.line_of(0),
            "the blanks around these rows may be zeros or padding; write a zero as '.', "
            "or remove them",
        )
    return grid


def _may_be_padded(grid: Grid, *, is_spreadsheet: bool) -> bool:
    """Whether the blanks only frame a full block of cells, in a way that padding does: at the
    sides, above and below, or in a spreadsheet that starts away from its corner.
    """
    top, left = divmod(len(grid.cells) - len(grid.cells.lstrip()), grid.width)
    bottom, right = divmod(len(grid.cells.rstrip()) - 1, grid.width)
    width, height = right - left + 1, bottom - top + 1
    row = bytes([1] * left + [0] * width + [1] * (grid.width - 1 - right))
    if width < 1 or not grid.where(" ").startswith(row * height, top * grid.width):
        return False
    return width == grid.width or height == grid.height or (is_spreadsheet and min(top, left) > 0)


def _check_no_row_was_trimmed(page: Page) -> None:
    """An empty line may be a row of spaces that an editor trimmed."""
    if page.size_line:
        return
    noted = {note.line for note in (*page.notes, page.start) if note}
    keeps_spaces = " \n" in page.body or page.body.endswith(" ")
    below = page.lines_above if keeps_spaces else 0
    for gap in re.compile(r"\n\n(?=[^\n])").finditer("\n" + page.body, below):
        if (line := page.line_at(gap.start())) not in noted:
            raise at_line(line, "this empty line may be a row of safe cells; write them as '.'")


def _check_no_gap_under_the_title(page: Page) -> None:
    top = page.lines_above
    title, row = page.note_at(top), page.body[top:].partition("\n")[0]
    is_title = title and not title.is_comment and not title.text.startswith("sep=")
    if is_title and row.isspace() and not page.size:
        raise at_line(
            top + 1,
            "this empty row may be safe cells, or a gap under the title; start the title with #",
        )
