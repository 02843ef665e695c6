"""Lines and columns that look like cells, but only number the rows or give the size."""

import re
from dataclasses import replace
from itertools import count, islice
from string import ascii_letters, ascii_uppercase
from typing import NamedTuple

from ..refusals import at_line
from .grid import Grid, without_empty_lines
from .page import PADDING, SEPARATOR, Axis, Page, SizeLine

_FILLED_LINE = re.compile(r'[\s,;"]*+([^\n]++)')
_FIRST_FIELD = re.compile(r'^[ "]*+(\d{1,9})[ "]*?(?:[,;\t]| (?=[^\n,;\t]*+$))', re.MULTILINE)
_SIZE_LINE = re.compile(r'[\s"]*+(\d{1,9})[ \t,;"]++(\d{1,9})[\s,;"]*+')
_PAIRS = re.compile(r'(?:[\s,;"]*+-?[*.\d][ \t,;"]++-?[*.\d][ \t,;"]*+(?:\n|\Z))*+[\s,;"]*+')
_LAST_LINE = re.compile(r"\n[ \t]*+0[ \t]++0\Z")
_FLOAT_OR_BOOL = re.compile(r"-?\d\.0++|true|false", re.IGNORECASE)
_INDEX_NAME = re.compile(r"|[^\W\dHFMhfm]\w*+")
_LONGEST_LABEL_LINE = 2**20
_TELLING_ROWS = 6


class _Line(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def fields(self) -> list[str]:
        return _fields(self.text)


def take_axes(page: Page) -> Page:
    """Take off a header and a first column that count, as pandas and spreadsheets write them.

    An edge of a board may read 0, 1, 2, 3, 4, but only up to a mine. So numbers that count along
    a whole edge of three or more, or down six rows, are no cells.
    """
    lines = _first_lines(page.body, 1 + _TELLING_ROWS)
    if not lines or len(lines[0].text) > _LONGEST_LABEL_LINE:
        return page
    header, *rows = lines
    if rows and _labels_all_but_the_first(header, rows[0]) and _is_numbered(rows[:3]):
        return _without_first_column(_without_header(page, header, _labels(header, rows[0])))
    if _fits_stated_size(page, header):
        return page
    if not SEPARATOR.search(header.text):
        is_header = rows and _is_spaced_header(page, header, rows[0])
        return _without_header(page, header, header.fields) if is_header else page
    if _is_under_column_names(page, header) and _is_numbered(lines):
        return _without_first_column(page)
    if rows and _is_header(page, header, rows[0]):
        below = _without_header(page, header, header.fields)
        if not _has_index(below, rows):
            return below
        return _without_first_column(_without_header(page, header, header.fields[1:]))
    return _without_first_column(page) if _has_index(page, lines) else page


def check_axes(grid: Grid) -> None:
    """Empty cells around a grid pass for padding, but not where they have a label."""
    axes = (grid.page.header, grid.width, "columns"), (grid.page.index, grid.height, "rows")
    for axis, length, lines in axes:
        if axis and axis.length != length:
            raise at_line(
                axis.line,
                f"there are labels for {axis.length} {lines}, but cells for {length}; "
                "leave no cell empty, and write '.' or 0 for a safe one",
            )


def take_size_line(page: Page) -> Page:
    """Take off a first line `ROWS COLS`, and a last `0 0`, as programming exercises have them."""
    lines = _first_lines(page.body, 1)
    if page.header or not lines or not (match := _SIZE_LINE.fullmatch(lines[0].text)):
        return page
    size = SizeLine(page.line_at(lines[0].start), int(match[1]), int(match[2]))
    rest = page.body[lines[0].end :]
    if _is_a_row(size, rest):
        return page
    if _height(rest) > size.rows and (last := _LAST_LINE.search(rest.rstrip())):
        rest = rest[: last.start()]
    return replace(page, body="\n" * (size.line - 1) + rest, size_line=size)


def _is_a_row(size: SizeLine, rest: str) -> bool:
    """Whether two numbers are rather the first row of a grid that is two cells wide."""
    if not rest.strip("\n") or any(letter in rest for letter in "HFM?#hfm"):
        return True
    if max(size.rows, size.columns) > 9 or not _PAIRS.fullmatch(rest):
        return False
    if 9 in size[1:]:  # A mine, if numbers follow and no other sign for one.
        is_numbered = "*" not in rest and bool(re.search("[1-9]", rest))
        return is_numbered and ("9" in rest or size[1:] != (9, 2))
    if size[1:] != (_height(rest), 2):
        return True
    if "." not in rest:
        raise at_line(size.line, "this may be a row or a header; join the cells, or remove it")
    return False


def _first_lines(body: str, most: int) -> list[_Line]:
    filled = islice(_FILLED_LINE.finditer(body.rstrip(PADDING + "\n")), most)
    starts = [body.rfind("\n", 0, match.start(1)) + 1 for match in filled]
    ends = [body.find("\n", start) % (len(body) + 1) for start in starts]
    return [_Line(start, end, body[start:end]) for start, end in zip(starts, ends, strict=True)]


def _fields(line: str) -> list[str]:
    line = line[:_LONGEST_LABEL_LINE]
    fields = SEPARATOR.split(line) if SEPARATOR.search(line) else line.split()
    return [field.strip(' "') for field in fields]


def _height(body: str) -> int:
    rows = without_empty_lines(body.strip(",;\t\n"))
    return rows.count("\n") + bool(rows)


def _counts(labels: list[str]) -> bool:
    """Whether labels run 0, 1, 2 or 1, 2, 3, perhaps after a name; or A, B, C."""
    if not labels:
        return False
    numbers = [label.lstrip(ascii_letters + "_") for label in labels]
    return labels[:26] == list(ascii_uppercase[: len(labels)]) or any(
        numbers == [str(first + place) for place in range(len(labels))] for first in (0, 1)
    )


def _labels(header: _Line, row: _Line) -> list[str]:
    """A header without its corner, which is empty or names the index. Spaces leave no corner."""
    corner, *rest = header.fields
    return rest if SEPARATOR.search(row.text) and _INDEX_NAME.fullmatch(corner) else header.fields


def _labels_all_but_the_first(header: _Line, row: _Line) -> bool:
    labels = _labels(header, row)
    return len(labels) == len(row.fields) - 1 and _counts([label for label in labels if label])


def _is_under_column_names(page: Page, row: _Line) -> bool:
    """Names pass for a title. An empty corner tells that the first column is not one of them."""
    title = page.note_at(page.line_at(row.start) - 1)
    corner, *names = _fields(title.padded) if title else ["no corner"]
    return not corner and all(names) and len(names) == len(row.fields) - 1


def _is_numbered(rows: list[_Line]) -> bool:
    firsts = [row.fields[0] for row in rows]
    return firsts[0].isdigit() and _counts(firsts)


def _has_index(page: Page, rows: list[_Line]) -> bool:
    """With no corner to tell, it takes three rows, or a first 0 that can be no cell."""
    is_telling = len(rows) >= 3 or (rows[0].fields[0] == "0" and _zero_is_no_cell(page))
    return is_telling and _is_numbered(rows)


def _zero_is_no_cell(page: Page) -> bool:
    """Whether the cells are floats, bools or dots, among which a plain 0 is a label."""
    return not page.size and any(sign in page.body for sign in ".eE")


def _fits_stated_size(page: Page, first: _Line) -> bool:
    return page.size[:2] == (sum(map(bool, first.fields)), _height(page.body))


def _is_spaced_header(page: Page, header: _Line, row: _Line) -> bool:
    """With only spaces between them, one or two numbers are more often a row or a size."""
    labels = header.fields
    if len(labels) != len(row.fields) or not _counts(labels):
        return False
    if len(labels) > 2:
        return True
    if labels == ["0"]:
        return _zero_is_no_cell(page)
    return labels != ["1", "2"] and all(map(_FLOAT_OR_BOOL.fullmatch, row.fields))


def _is_header(page: Page, header: _Line, row: _Line) -> bool:
    labels = [label for label in header.fields if label]
    if len(labels) < 2 or len(header.fields) != len(row.fields) or not _counts(labels):
        return False
    if labels == ["1", "2"] and page.body.rstrip().endswith("\n0 0"):
        return False  # A last `0 0` makes `1,2` a size.
    if labels == ["0", "1"] and not page.size and not page.body.strip("01\n" + PADDING):
        height = _height(page.body)
        raise at_line(
            page.line_at(header.start),
            f"'0,1' may be a header or a row; put the size above it, 2x{height - 1} if it is a "
            f"header and 2x{height} if it is a row",
        )
    return True


def _without_header(page: Page, line: _Line, labels: list[str]) -> Page:
    header = Axis(page.line_at(line.start), sum(map(bool, labels)))
    return replace(page, body=page.body[: line.start] + page.body[line.end :], header=header)


def _without_first_column(page: Page) -> Page:
    [top] = _first_lines(page.body, 1)
    numbers = count(int(top.fields[0]))

    def removed(label: re.Match[str]) -> str:
        if int(label[1]) != (due := next(numbers)):
            raise at_line(page.line_at(label.start()), f"this is row {label[1]}, but {due} is due")
        return ""

    body, length = _FIRST_FIELD.subn(removed, page.body)
    return replace(page, body=body, index=Axis(page.line_at(top.start), length))
