"""Grids inside other notation. Each function gives None for a text that is not in its own."""

import re
from collections.abc import Collection
from itertools import pairwise

from ..refusals import at_line, several_boards
from .table import PADDING, Note, Row, Table, row_of, table_of

_PRINTED_RULER = re.compile(r"[ \t]*+-++\+-++[ \t]*+")
_PRINTED_ROW = re.compile(r"[ \t]*+(\d{1,9}) \| (.*+)")
_ODDS = re.compile(r"[<>]?\d++%")
_SPEC = re.compile(r"(?<!\d)\d{1,9}x\d{1,9}[x/]\d{1,9}")


def printed(text: str, hidden: Collection[str]) -> Table | None:
    """The grid that our commands print, between its axes. Of the rest, only a size is read."""
    lines = list(enumerate(text.split("\n"), 1)) if "-+-" in text else []
    rulers = [number for number, line in lines if _PRINTED_RULER.fullmatch(line)]
    if not rulers:
        return None
    if len(rulers) > 1:
        raise several_boards(f"line {rulers[1]}")
    table = Table(hidden, may_have_labels=False, has_edges=True)
    for number, line in lines[rulers[0] :]:
        due = len(table.rows)
        if row := _PRINTED_ROW.match(line):
            if int(row[1]) != due:
                raise at_line(number, f"this is row {row[1]}, but {due} is due")
            table.rows.append(Row(number, line, _ODDS.sub("H", row[2]).split(), is_delimited=False))
        elif number == rulers[0] + due + 1 and ("|" in line or line.split()[:1] == [str(due)]):
            raise at_line(number, f"row {due} is damaged: it must start with '{due} | '")
    sizes = (Note(number, size[0]) for number, line in lines if (size := _SPEC.search(line)))
    table.notes += filter(None, [next(sizes, None)])
    return table


_MARKDOWN_RULER = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]++")
_MARKUP = re.compile(r"\\|`|\*\*(?=\w)|(?<=\w)\*\*")


def markdown(text: str, hidden: Collection[str]) -> Table | None:
    """A Markdown table. Its header may be empty, labels, or the first row."""
    lines = text.split("\n") if "|" in text else []
    pairs = enumerate(pairwise(lines))
    top = next((top for top, (a, b) in pairs if "|" in a and _MARKDOWN_RULER.fullmatch(b)), None)
    if top is None:
        return None
    body = {number for number, line in enumerate(lines, 1) if "|" in line and number > top + 2}
    lines[top + 1] = ""
    for index, line in enumerate(map(str.strip, lines)):
        if index >= top and "|" in line:
            line = _MARKUP.sub("", line.removeprefix("|").removesuffix("|")).replace("|", ";")
            line = line.strip() or '" "'
        lines[index] = line
    if not lines[top].strip(PADDING):
        lines[top] = ""
    table = table_of("\n".join(lines), hidden)
    for note in table.notes:
        if note.line in body:
            raise at_line(note.line, "this row of the table holds something other than cells")
    table.has_edges = True
    return table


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


def listed(text: str, hidden: Collection[str]) -> Table | None:
    """A list of rows, as Python, numpy or JSON write one. A row is a list or a string."""
    if "[" not in text or not (start := _LIST_START.search(text)):
        return None
    above, code = text[: start.start()], text[start.end() :]
    line = above.count("\n") + 1
    if not _AROUND_THE_ROWS.fullmatch(_INNER_LIST.sub("", code)):
        raise at_line(line, "this is no list of rows: it is cut off, or holds something else")
    lists = [
        ["".join(item) for item in _ITEM.findall(inner)] for inner in _INNER_LIST.findall(code)
    ]
    table = table_of(above, ())
    table.hidden = hidden
    table.rows = [row for row in table.rows if any(row.fields)]
    table.may_have_labels, table.has_edges = False, True
    if len(lists) > 1 or re.match(r"\[\s*+\[", code):
        table.rows += [
            Row(line, "", [item.strip() for item in row], is_delimited=True) for row in lists
        ]
    elif re.match(r"""\[\s*+["']""", code) and max(map(len, lists[0])) > 1:
        table.rows += [row_of(line, string) for string in lists[0]]
    else:
        raise at_line(line, "a flat list does not say how wide the board is; give a list of rows")
    return table
