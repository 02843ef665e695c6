"""Finding the rows of a grid, and its notes, in each notation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from ...engine.arguments import shown
from ...engine.errors import FormatError
from ..json_text import read_json, start_in
from ..refusals import at_line, several_boards
from .notes import COMMENT_MARK, MOST_NOTES, PADDING, Note, has_words, note_of, size_note, stated
from .told import Told


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    """A list of fields; or a string, in which each character is a cell unless it is split."""


class Sheet(NamedTuple):
    rows: list[Row]
    notes: list[Note]
    frame: Literal["none", "bars", "brackets"]
    """What encloses each row, and so marks its ends. Rows in brackets never include labels."""


def sheets(text: str, told: Told, json_keys: Sequence[str]) -> Iterator[Sheet]:
    """The text as rows and notes: one way, or two if a `#` line may be a comment or a row."""
    if brace := re.search(r"^[ \t]*+\{", text, re.MULTILINE):
        yield _json(text, brace.start(), told, json_keys)
        return
    lines = text.removesuffix("\n").split("\n")
    if sheet := _printed(lines) or _listed(text, told) or _markdown(lines, told):
        yield sheet
        return
    yield _plain(lines, told, hash_is_cell=False)
    if any(line.lstrip(PADDING)[:1] == "#" and not has_words(line, told) for line in lines):
        yield _plain(lines, told, hash_is_cell=True)


def _notes_around(text: str, start: int, end: int, told: Told) -> tuple[int, list[Note]]:
    """The line on which a stretch of the text starts, and the notes above and below it."""
    above = text[:start].split("\n")
    below = enumerate(text[end:].split("\n"), text.count("\n", 0, end) + 1)
    return len(above), _all_notes(chain(enumerate(above, 1), below), told)


def _all_notes(lines: Iterable[tuple[int, str]], told: Told) -> list[Note]:
    """The lines around a frame, which must be notes or a size."""
    notes = []
    for number, line in lines:
        if not (bare := line.strip(PADDING)):
            continue
        note = size_note(number, line) or note_of(number, line)
        if not (note.facts or COMMENT_MARK.match(bare) or has_words(bare, told)):
            raise at_line(number, f"{shown(bare)} stands outside the grid, and is no note")
        notes.append(note)
    return notes


_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def _plain(lines: list[str], told: Told, *, hash_is_cell: bool) -> Sheet:
    """Lines of words and comments are notes. A slash ends a row, as a line end does."""
    rows: list[Row] = []
    notes: list[Note] = []
    has_ended = False  # Whether a line has held a whole grid.
    if len(lines) == 1 and has_words(title := lines[0].partition("/")[0], told):
        notes, lines = [_plain_note(1, title)], [lines[0][len(title) + 1 :]]
    for number, line in enumerate(lines, 1):
        bare = line.strip(PADDING)
        is_comment = COMMENT_MARK.match(bare) and not (hash_is_cell and bare[0] == "#")
        is_spec = "/" in line and len(lines) > 1 and size_note(number, line)
        if is_comment or is_spec or has_words(bare, told):
            notes.append(_plain_note(number, line))
            if len(notes) > MOST_NOTES:
                raise at_line(number, "there are more lines of words here than any grid has")
            continue
        texts = line.removesuffix("/").split("/")
        if len(texts) > 1 and not all(texts):
            raise at_line(number, "this row has 0 cells")
        if len(texts) > 1 and has_ended:
            raise several_boards(f"line {number}")
        has_ended = has_ended or (len(texts) > 1 and not bare.endswith("/"))
        rows += (Row(number, _unquoted(text)) for text in texts)
    return Sheet(rows, notes, "none")


def _plain_note(number: int, line: str) -> Note:
    """A line of words as a note. It may be a size with a tiling, such as `30x16@hex`."""
    size = size_note(number, line) if "@" in line else None
    return size or note_of(number, line)


def _unquoted(text: str) -> str:
    """A row without the quotes that a spreadsheet adds when it holds the row in one cell."""
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text


_PRINTED_RULER = re.compile(r"[ \t]*+-++\+-++[ \t]*+")
_PRINTED_ROW = re.compile(r"[ \t]*+(\d{1,9}) \|[ /\\](.*+)")
_SLOPES = str.maketrans("/\\", "  ")  # A printed board has slashes between its triangles.
_ODDS = re.compile(r"[<>]?\d++%")
_SPEC = re.compile(r"(?<!\d)\d{1,9}x\d{1,9}(?:@[^\s/]++)?[x/]\d{1,9}")


def _printed(lines: list[str]) -> Sheet | None:
    """Read a grid as our commands print it, with numbered axes; None for any other text.

    Lines outside the grid are ignored unless they state its size or its total of mines.
    """
    rulers = [n for n, line in enumerate(lines, 1) if _PRINTED_RULER.fullmatch(line)]
    if not rulers:
        return None
    if len(rulers) > 1:
        raise several_boards(f"line {rulers[1]}")
    rows: list[Row] = []
    notes: list[Note] = []
    for number, line in enumerate(lines, 1):
        due = len(rows)
        if number > rulers[0] and (row := _PRINTED_ROW.match(line)):
            if int(row[1]) != due:
                raise at_line(number, f"this is row {row[1]}, but {due} is due")
            rows.append(Row(number, _ODDS.sub("H", row[2]).translate(_SLOPES).split()))
        elif number == rulers[0] + due + 1 and ("|" in line or line.split()[:1] == [str(due)]):
            raise at_line(number, f"row {due} is damaged: it must start with '{due} | '")
        elif (note := note_of(number, spec[0] if (spec := _SPEC.search(line)) else line)).facts:
            notes.append(note)
    return Sheet(rows, notes, "brackets")


_MARKDOWN_RULER = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]++")
_MARKUP = re.compile(r"\\|`|\*\*(?=\w)|(?<=\w)\*\*")


def _markdown(lines: list[str], told: Told) -> Sheet | None:
    """Read a Markdown table; None if the text has none.

    Markdown demands a header row, so an empty header is dropped unless a stated height counts it.
    """
    pairs = enumerate(pairwise(lines), 1)
    top = next((n for n, (a, b) in pairs if "|" in a and _MARKDOWN_RULER.fullmatch(b)), None)
    if top is None:
        return None
    rows, around = [], []
    for number, line in enumerate(map(str.strip, lines), 1):
        if number < top or "|" not in line:
            around.append((number, line))
        elif number != top + 1:
            line = _MARKUP.sub("", line.removeprefix("|").removesuffix("|"))
            if number == top and has_words(line, told):
                around.append((number, line.replace("|", ",")))
            else:
                rows.append(Row(number, [field.strip() for field in line.split("|")]))
    notes = _all_notes(around, told)
    if rows and rows[0].line == top and not any(rows[0].cells):
        del rows[: stated(notes, told).get("height") != len(rows)]
    return Sheet(rows, notes, "bars")


# `ast.literal_eval` would read neither what numpy prints nor JSON's `true`.
_LIST_START = re.compile(
    r"""
    ^[ \t]*+ (?:\w++[ ]?=[ ]?)? (?:[\w.]++\()?  # Perhaps `board = np.array(`, and then
    (?= \[\s*+["'\[]                            # a list of lists or of strings,
      | \[(?:[-*.\d\s,]|True|False|None|'[^'\n]*+'|"[^"\n]*+")*+\],?[ \t]*+$  # or a row a line.
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_AROUND_THE_ROWS = re.compile(r"(?:\[[\s,]*+\]|[\s,]*+)(?:,?\s*+dtype=[^\n]*+|[\s);`]*+)[\s`]*+")
_ITEM = re.compile(r""""([^"]*+)"|'([^']*+)'|([^\s,]++)""")


def _listed(text: str, told: Told) -> Sheet | None:
    """A list of rows, as Python, numpy or JSON write one. A row is a list or a string."""
    if "[" not in text or not (start := _LIST_START.search(text)):
        return None
    end = (text + "\n").find("\n", max(text.rfind("]"), text.rfind("dtype="), start.end()))
    code = text[start.end() : end]
    if not _AROUND_THE_ROWS.fullmatch(_INNER_LIST.sub("", code)):
        line = text.count("\n", 0, start.start()) + 1
        raise at_line(line, "this is no list of rows: it is cut off, or holds something else")
    line, notes = _notes_around(text, start.start(), end, told)
    lists = [list(map("".join, _ITEM.findall(inner))) for inner in _INNER_LIST.findall(code)]
    if len(lists) > 1 or re.match(r"\[\s*+\[", code):
        return Sheet([Row(line, list(map(str.strip, row))) for row in lists], notes, "brackets")
    is_column = stated(notes, told).get("width") == 1
    if re.match(r"""\[\s*+["']""", code) and (is_column or max(map(len, lists[0])) > 1):
        return Sheet([Row(line, string) for string in lists[0]], notes, "brackets")
    raise at_line(line, "a flat list does not say how wide the grid is; give a list of rows")


_MOST_JSON_ROWS = 5000


def _json(text: str, brace: int, told: Told, usual_keys: Sequence[str]) -> Sheet:
    """An object with a grid under one of the usual keys, or else with just one grid."""
    end = text.rfind("}") + 1
    if not end or re.search(r'[{"]', text[end:]):  # The JSON is cut off.
        end = len(text)
    record = read_json("\n" * text.count("\n", 0, brace) + text[brace:end], _MOST_JSON_ROWS)
    line, notes = _notes_around(text, brace, end, told)
    keys = [key for key in usual_keys if key in record][:1]
    keys = keys or [key for key, value in record.items() if _holds_rows(value)]
    if len(keys) > 1:
        raise FormatError(
            f"the JSON holds a grid under each of {shown(keys)}: call yours {usual_keys[0]!r}"
        )
    if not keys or not _holds_rows(rows := record.pop(keys[0])):
        raise FormatError(f"the JSON holds no grid: give a list of rows as {usual_keys[0]!r}")
    told.learn_name_of_tiling(record.get("tiling"))
    for key in ("width", "height", "mines"):
        value = record.get(key)
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        if type(value) is int:
            notes.append(Note(line, f"{key}: {shown(value)}", {key: value}))
        elif value is not None:
            raise FormatError(f"{key!r} must be a whole number or null, not {shown(value)}")
    if start := start_in(record):
        notes.append(Note(line, f"# start {start.x},{start.y}", {}))
    cells = (row if isinstance(row, str) else [str(cell).strip() for cell in row] for row in rows)
    return Sheet([Row(line, row) for row in cells], notes, "brackets")


def _holds_rows(value: object) -> bool:
    return isinstance(value, list) and set(map(type, value)) in ({str}, {list})
