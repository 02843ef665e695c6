"""Every way to cut a text's rows into cells. Nothing here knows what a symbol means."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_letters, ascii_uppercase

from ...engine.tiling import SQUARE
from .notations import Row, Sheet
from .notes import PADDING, SPELT_CELL, Note, size_note, stated
from .told import Told

_DELIMITERS = ",;\t"
_SIGNED_CELL = re.compile(r"-\d|.")
_DELIMITER_BUT_NO_DECIMAL_COMMA = re.compile(r";|(?<!\d),|,(?!0)")
# A heading in a table's top left corner, above the row labels.
_CORNER = re.compile(rf"(?!{SPELT_CELL})[^\W\dHFM].*+", re.IGNORECASE)
# A first row or column that counts 1, 2, 3 may be clues or labels. A square on an edge has at most
# five neighbours, so a count that reaches 6 must be labels.
_LONGEST_COUNT_OF_CELLS = 5


@dataclass(frozen=True, slots=True)
class Reading:
    rows: list[Row]
    notes: list[Note]
    split: Callable[[str], Sequence[str]]
    """How a line is cut into cells."""
    keeps_blanks: bool
    is_framed: bool = False
    answers: tuple[str, ...] = ()
    """What sets this reading apart from the plainest, in words for a message."""

    def but(self, answer: str, rows: list[Row]) -> "Reading":
        return replace(self, rows=rows, answers=(*self.answers, answer))


def readings(sheet: Sheet, told: Told) -> Iterator[Reading]:
    """Every reading of a sheet, the plainest first."""
    for rows, notes, answers in _with_and_without_a_size_line(sheet):
        facts = stated(notes, told)
        if sheet.frame == "none":
            splits = _splits(_between_notes(rows, notes), notes, facts.get("width"))
        else:
            splits = _framed_splits(rows, notes)
        for split in splits:
            reading = replace(split, answers=answers + split.answers)
            if sheet.frame == "brackets":
                yield reading
            else:
                yield from _with_and_without_labels(reading, facts.get("width"), told)


def _text(row: Row) -> str:
    return row.cells if isinstance(row.cells, str) else ",".join(row.cells)


def _bare(row: Row) -> str:
    return _text(row).strip(PADDING)


def _with_and_without_a_size_line(
    sheet: Sheet,
) -> Iterator[tuple[list[Row], list[Note], tuple[str, ...]]]:
    yield sheet.rows, sheet.notes, ()
    top = next((y for y, row in enumerate(sheet.rows) if _bare(row)), None)
    if top is None or sheet.frame != "none":
        return
    if size := size_note(sheet.rows[top].line, _text(sheet.rows[top])):
        rows = sheet.rows[top + 1 :]
        filled = [y for y, row in enumerate(rows) if _bare(row)]
        if filled and filled[-1] >= size.facts["height"] and _bare(rows[filled[-1]]) == "0 0":
            del rows[filled[-1] :]  # Programming exercises end their input with `0 0`.
        yield rows, [*sheet.notes, size], ("its first line as a size",)


def _between_notes(rows: list[Row], notes: list[Note]) -> list[Row]:
    """Drop the blank rows that lie beyond the nearest note above or below the grid."""
    filled = [row.line for row in rows if _bare(row)] or [row.line for row in rows if row.cells]
    if not filled:
        return rows
    top = max((note.line for note in notes if note.line <= filled[0]), default=0)
    bottom = min((note.line for note in notes if note.line > filled[-1]), default=rows[-1].line)
    return [row for row in rows if top <= row.line <= bottom]


def _cut(rows: list[Row], split: Callable[[str], Sequence[str]]) -> list[Row]:
    return [Row(row.line, split(_text(row))) for row in rows]


def _fields(text: str, delimiter: str) -> list[str]:
    if '"' in text and len(text) < csv.field_size_limit() and "\0" not in text:
        [fields] = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    else:
        fields = text.split(delimiter)
    return [field.strip(' \t"') for field in fields]


def _words(text: str) -> list[str]:
    return text.strip(PADDING).replace('"', "").split()


def _joined(text: str) -> str:
    return text.strip(PADDING)


def _signed(text: str) -> list[str]:
    return _SIGNED_CELL.findall(text.strip(PADDING))


def _every_second(text: str) -> str:
    return text[::2]


def _framed_splits(rows: list[Row], notes: list[Note]) -> Iterator[Reading]:
    """The readings of rows in bars or brackets, where every blank is a cell."""
    if not rows or not isinstance(rows[0].cells, str):
        yield Reading(rows, notes, partial(_fields, delimiter=","), True, is_framed=True)
        return
    yield Reading(rows, notes, str, True, is_framed=True)
    for reading in _splits(rows, notes, None):
        is_whole = len(reading.rows) == len(rows) and not reading.keeps_blanks
        if is_whole and reading.split is not _joined:
            yield replace(reading, is_framed=True)


def _splits(rows: list[Row], notes: list[Note], width: int | None) -> Iterator[Reading]:
    """The readings for each possible cell separator, taking blanks as padding, then as cells."""
    text = "".join(map(_text, rows))
    for delimiter in _DELIMITERS:
        if delimiter in text:
            yield from _delimited(rows, notes, delimiter)

    yield from _undelimited([row for row in rows if _bare(row)], notes)
    if (text.strip() or width) and not any(delimiter in text for delimiter in _DELIMITERS):
        yield from _spaces_as_cells(rows, notes, width)


def _undelimited(rows: list[Row], notes: list[Note]) -> Iterator[Reading]:
    """Cells that are joined or that spaces set apart, perhaps in one column of a spreadsheet."""
    margins = (_text(row).partition(_bare(row))[0] for row in rows)
    if len({sum(map(margin.count, _DELIMITERS)) for margin in margins}) > 1:
        return
    text, padded = "\n".join(map(_bare, rows)), ("its blanks as padding",)
    answers: tuple[str, ...]
    has_spaces = " " in text or "\t" in text
    if not has_spaces and "," not in text and ";" not in text:
        yield Reading(_cut(rows, _joined), notes, _joined, False, answers=padded)
        if re.search(r"-\d", text):
            answers = (*padded, "a sign and a digit as one cell")
            yield Reading(_cut(rows, _signed), notes, _signed, False, answers=answers)
    # A line such as `1.` is the two cells `1` and `.`, not a decimal number.
    may_be_numbers = has_spaces or ".\n" not in text + "\n"
    if may_be_numbers and not _DELIMITER_BUT_NO_DECIMAL_COMMA.search(text):
        answers = padded if has_spaces else (*padded, "each line as one number")
        yield Reading(_cut(rows, _words), notes, _words, False, answers=answers)


def _delimited(rows: list[Row], notes: list[Note], delimiter: str) -> Iterator[Reading]:
    split = partial(_fields, delimiter=delimiter)
    rows = _cut([row for row in rows if _text(row).strip(" ")], split)
    cropped = _cropped(rows)
    yield Reading(cropped, notes, split, False, answers=("its blanks as padding",))
    if all(all(row.cells) for row in rows):
        return
    whole = Reading(rows, notes, split, True, answers=("its blanks as cells",))
    yield whole
    # In a spreadsheet, an empty row beside a note may be only a gap, so try dropping that row too.
    noted = {note.line for note in notes if note.padded.endswith(delimiter) and note.text != "sep="}
    top = rows[0].line - 1 in noted and not any(rows[0].cells)
    bottom = rows[-1].line + 1 in noted and not any(rows[-1].cells)
    for above, below in {(top, False), (False, bottom), (top, bottom)} - {(False, False)}:
        yield whole.but("an empty row as a gap beside a note", rows[above : len(rows) - below])


def _cropped(rows: list[Row]) -> list[Row]:
    """The rows, without the empty fields around the grid."""
    filled = [y for y, row in enumerate(rows) if any(row.cells)]
    if not filled:
        return []
    left = min(_margin(rows[y].cells) for y in filled)
    return [
        Row(line, cells[left : len(cells) - _margin(cells[::-1])] or [""])
        for line, cells in rows[filled[0] : filled[-1] + 1]
    ]


def _margin(cells: Sequence[str]) -> int:
    return next((x for x, cell in enumerate(cells) if cell), len(cells))


def _spaces_as_cells(rows: list[Row], notes: list[Note], width: int | None) -> Iterator[Reading]:
    """The readings in which a blank is a cell.

    A cell may be each character, every second character, or each field between single spaces.
    """
    as_cells = ("its blanks as cells",)
    if all(len(row.cells) < 2 for row in rows):  # In one column, an empty line may be a cell.
        column = [Row(line, cells or " ") for line, cells in rows]
        yield Reading(column, notes, str, True, answers=as_cells)
    rows = [row for row in rows if row.cells]
    if not any(" " in row.cells for row in rows):
        return
    margins = (len(row.cells) - len(_text(row).lstrip(" ")) for row in rows if _bare(row))
    length = len(rows[0].cells)
    margin = min(margins, default=length - 1)
    indents = {0, 1, margin}
    if width:
        indents |= {length - width, length - 2 * width + 1, length - 2 * width}
    for indent in sorted(indent for indent in indents if 0 <= indent <= margin):
        flush = [Row(line, cells[indent:]) for line, cells in rows]
        answers = (*as_cells, f"an indentation of {indent}") if indent else as_cells
        yield Reading(flush, notes, str, True, answers=answers)
        apart = (*answers, "spaces between its cells")
        if not any(_text(row)[1::2].strip() for row in flush):
            yield Reading(_cut(flush, _every_second), notes, _every_second, True, answers=apart)
        if not indent and len({_text(row).count(" ") for row in rows}) == 1:
            split = partial(_fields, delimiter=" ")
            yield Reading(_cut(rows, split), notes, split, True, answers=apart)


def _with_and_without_labels(reading: Reading, width: int | None, told: Told) -> Iterator[Reading]:
    """The reading as it is, and without a first row or column that may be labels.

    Labels run in order along a whole edge (0, 1, 2 or A, B, C), as in pandas and spreadsheets.
    """
    rows = reading.rows
    if not rows or not all(row.cells for row in rows):
        yield reading
        return
    if isinstance(rows[0].cells, str) and len(rows[0].cells) > 1:
        yield reading  # Joined cells have no labels.
        return
    for note in reading.notes:
        is_above = rows[0].line - (2 if reading.is_framed else 1) == note.line
        if is_above and not note.facts and (body := _under(reading.split(note.padded), rows)):
            yield replace(reading, rows=body, notes=[n for n in reading.notes if n is not note])
            if width in (None, len(body[0].cells)):
                return

    header, index = list(rows[0].cells), [row.cells[0] for row in rows]
    body = _under(header, rows[1:]) if all(header[1:]) else None
    if body and not header[0] and len(header) != len(rows[1].cells):
        body = None
    has_index = len(header) > 1 and _counts(index)
    longest = header if body else index if has_index else []
    if width or told.tiling is not SQUARE or str(_LONGEST_COUNT_OF_CELLS + 1) not in longest:
        yield reading
    if body:
        both = len(body[0].cells) < len(rows[1].cells)
        yield reading.but(f"its first row{' and column' * both} as labels", body)
    if has_index:
        yield reading.but("its first column as labels", _without_index(rows))


def _under(header: Sequence[str], rows: list[Row]) -> list[Row] | None:
    """The rows without their labels, if the header labels their columns."""
    names = [name for name in header if name.strip()]
    if not rows or not names:
        return None
    if len(names) == len(rows[0].cells) and _counts(names):
        return rows
    if len(names) == len(rows[0].cells) and _CORNER.fullmatch(names[0]):
        del names[0]
    has_corner = len(names) == len(rows[0].cells) - 1 and _counts(names)
    return _without_index(rows) if has_corner and _counts([r.cells[0] for r in rows]) else None


def _without_index(rows: list[Row]) -> list[Row]:
    return [Row(line, cells[1:]) for line, cells in rows]


def _counts(labels: Sequence[str]) -> bool:
    """Whether labels run 0, 1, 2 or 1, 2, 3, perhaps after a name; or A, B, C."""
    numbers = (label.lstrip(ascii_letters + "_ ") for label in labels)
    if (first := next(numbers, "")) in ("0", "1"):
        return all(number == str(due) for due, number in enumerate(numbers, int(first) + 1))
    letters = [label.upper() for label in labels[:26]]
    return bool(letters) and letters == list(ascii_uppercase[: len(letters)])
