"""The rule for titles and comments: a line that could be a row is never passed over."""

import re
from collections.abc import Sequence

from ...engine.arguments import shown
from ..refusals import at_line
from .grid import Grid
from .table import COMMENT_MARK, JOINED_CELL, PADDING, Note, row_of, symbol_of

_AROUND_CELLS = PADDING + "'[]/"
_FIELD = re.compile(r"""[^\s,;"'\[\]]++""")
_DECIMAL_COMMA = re.compile(r"(?<![.\d])(\d),0++(?![.\d])")
_OPEN_CELLS = set(" 012345678")
# A board's top or bottom row has a number above 3 only beside a mine, so `# 2024` is no such row.
_NO_EDGE_OF_A_BOARD = re.compile(r"[0-3]*+[4-8][0-8]*+")


def check(grid: Grid) -> None:
    """Refuse a note that may be a damaged row. A stated size shows that no row is missing."""
    notes = grid.table.notes
    if not notes or grid.table.size or f"Height: {grid.height}" in (note.text for note in notes):
        return
    above, below = _MissingRow(grid, beside=0), _MissingRow(grid, beside=-1)
    for note in notes:
        _check_note(note, above if note.line <= grid.rows[0].line else below)


def _check_note(note: Note, row: "_MissingRow") -> None:
    if mark := COMMENT_MARK.match(note.text):
        comment = note.padded.partition(mark[0])[2]
        # The mark may stand for the first cell or comma, or before the row with or without a space.
        if any(map(row.may_be_commented_out, (note.padded, "," + comment, comment, comment[1:]))):
            raise at_line(
                note.line,
                f"{mark[0][0]!r} starts a comment, but this line may be a row; correct it, "
                "remove it, or put the size WIDTHxHEIGHT above the grid",
            )
        if comment.startswith(" "):
            return
    if row.may_be_damaged(note.padded):
        raise at_line(
            note.line,
            f"{shown(note.text)} may be a title or a damaged row; start a title with '# '",
        )


class _MissingRow:
    """What a row could look like, if the grid had lost one beside its first or its last."""

    def __init__(self, grid: Grid, beside: int) -> None:
        self._grid, self._width = grid, grid.width
        self._beside = grid.rows[beside].cells
        self._is_spaced = len(grid.table.rows[beside].text.strip('"')) > grid.width
        self._is_set_apart = len(grid.table.rows[beside].fields) >= grid.width
        # The row may have held the grid's only mines, hidden cells or zeros.
        self._symbols = grid.symbols - {" "} | {"*", "-1", "H", "F"}
        if not grid.holds(*grid.table.hidden):
            self._symbols |= set(grid.table.hidden) - {" "}
        if not grid.table.hidden and not grid.holds("*", "-1", "9", "M"):
            self._symbols |= {"9", "M"}
        if not grid.holds(" "):
            self._symbols.add(".")
        has_numbers = grid.symbols not in ({"*", "."}, {"*", " "}, {"0", "1"})
        if has_numbers:
            self._symbols |= set("012345678")
        self._may_have_blanks = grid.holds(" ") or not grid.holds("0", ".")
        self._blank_is_zero = has_numbers and " " not in grid.table.hidden

    def may_be_commented_out(self, text: str) -> bool:
        """Whether a text is a whole row, perhaps after its label. Some write a mine as # or X."""
        for cells in self._splits(text):
            before, row = cells[: -self._width], cells[-self._width :]
            is_label = "rows" in self._grid.table.labels and "".join(before).strip().isdigit()
            if before and not is_label:
                continue
            if not self._grid.table.hidden and _NO_EDGE_OF_A_BOARD.fullmatch("".join(row).strip()):
                continue
            if self._is_row(row, also="#X?@"):
                return True
        return False

    def may_be_damaged(self, text: str) -> bool:
        """Whether a text starts or ends with a row, or is as long as one and is half cells."""
        for cells in self._splits(text):
            start, end = cells[: self._width], cells[-self._width :]
            without_prefix = [cell[-1:] for cell in end[:1]] + list(end[1:])
            if any(map(self._is_row, (start, end, without_prefix))):
                return True
            if len(cells) == self._width and " " not in cells:
                fits = [symbol_of(cell) in self._symbols for cell in cells if cell]
                if 2 * sum(fits) >= len(fits):
                    return True
        return False

    def _splits(self, text: str) -> list[Sequence[str]]:
        """A text, split as the rows are: without its blanks, and with them if they may be cells."""
        is_joined = isinstance(self._beside, str)
        if len(self._beside[0]) > 2:  # The cells are floats.
            text = _DECIMAL_COMMA.sub(r"\1.0", text)
        bare = text.strip(_AROUND_CELLS)
        splits: list[Sequence[str]] = [bare if is_joined else _FIELD.findall(bare)]
        if self._grid.table.hidden and not is_joined and not self._is_set_apart:
            splits.append(JOINED_CELL.findall(bare))
        if self._may_have_blanks:
            splits.append(text if is_joined else row_of(0, text).fields)
        if is_joined and self._grid.holds(" ") and self._is_spaced:
            splits += text[::2], text[1::2]
        return splits

    def _is_row(self, cells: Sequence[str], also: str = "") -> bool:
        return len(cells) == self._width and all(
            self._may_be_blank(x) if symbol == " " else symbol in self._symbols or symbol in also
            for x, symbol in enumerate(map(symbol_of, cells))
        )

    def _may_be_blank(self, x: int) -> bool:
        """A zero touches only open cells."""
        touched = map(symbol_of, self._beside[max(x - 1, 0) : x + 2])
        return self._may_have_blanks and (not self._blank_is_zero or set(touched) <= _OPEN_CELLS)
