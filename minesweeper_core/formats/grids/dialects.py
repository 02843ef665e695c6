"""The ways to write a row. Each function knows one, and leaves any other text alone."""

import re
from collections.abc import Callable

from ...engine.errors import FormatError
from ...engine.geometry import MAX_CELLS
from ..refusals import at_line, several_boards
from .page import PADDING, SEPARATOR, Note, Page, page_of

_RULER = re.compile(r"^[ \t]*+-++\+-++[ \t]*+$", re.MULTILINE)
_PRINTED_ROW = re.compile(r"\n[ \t]*+(\d{1,9}) \| ([^\n]*+)")
_ODDS = re.compile(r"[<>]?\d++%")
_SPEC = re.compile(r"(?<!\d)\d{1,9}x\d{1,9}[x/]\d{1,9}")


def printed(text: str) -> Page | None:
    """The grid that our commands print, between its axes. Of the rest, only a size is read."""
    if "-+-" not in text or not (ruler := _RULER.search(text)):
        return None
    whole = Page(text)
    if second := _RULER.search(text, ruler.end()):
        raise several_boards(f"line {whole.line_at(second.start())}")
    first = whole.line_at(ruler.start()) + 1
    rows: list[str] = []
    for row in _PRINTED_ROW.finditer(text, ruler.end()):
        if int(row[1]) != len(rows):
            line = whole.line_at(row.end())
            raise at_line(line, f"this is row {row[1]}, but {len(rows)} is due")
        rows.append(_ODDS.sub("H", row[2]))
    size = _SPEC.search(text)
    notes = [Note(whole.line_at(size.start()), size[0])] if size else []
    return Page("\n" * (first - 1) + "\n".join(rows), notes)


_MARKDOWN_RULER = re.compile(r"^[ \t|:]*+-++[ :]*+\|[- \t|:]*+$", re.MULTILINE)


def refuse_markdown(text: str) -> None:
    """A Markdown table must have a header, so its first row may be labels or cells."""
    if "|" in text and (ruler := _MARKDOWN_RULER.search(text)):
        raise at_line(
            Page(text).line_at(ruler.start()),
            "this is a Markdown table; remove this line, the bars and any labels",
        )


_LIST = re.compile(
    r"""^[ \t]*+(?:\w++ ?= ?)?(?:[\w.]++\()?(?=\[\s*+["'\[]|\[[-*.\d\s,TrueFals]*+\],?[ \t]*+$)""",
    re.MULTILINE,
)
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_AROUND_THE_ROWS = re.compile(r"(?:\[[\s,]*+\]|[\s,]*+)(?:,?\s*+dtype=[^\n]*+|[\s);`]*+)[\s`]*+")
_BARE_POINT = re.compile(r"\.(?<=[\s\[,-]\d\.)(?=[\s,\]])")  # As numpy writes `1.0`.
_ITEM = re.compile(r""""([^"]*+)"|'([^']*+)'|([^\s,]++)""")


def lists(text: str) -> Page | None:
    """A list of rows, as Python, numpy or JSON write one, as one line with slashes."""
    if "[" not in text or not (start := _LIST.search(text)):
        return None
    above, code = page_of(text[: start.start()]), text[start.end() :]
    line = above.line_at(len(above.body))
    if not _AROUND_THE_ROWS.fullmatch(_INNER_LIST.sub("", code)):
        raise at_line(line, "this is no list of rows: it is cut off, or holds something else")
    code = _BARE_POINT.sub(".0", code)
    rows = [
        ["".join(item) for item in _ITEM.findall(inner[1])] for inner in _INNER_LIST.finditer(code)
    ]
    is_flat = len(rows) == 1 and not re.match(r"\[\s*+\[", code)
    if is_flat and re.match(r"""\[\s*+["']""", code) and max(map(len, rows[0]), default=0) > 1:
        return above.with_body(above.body + "/".join(rows[0]))
    if is_flat:
        raise at_line(line, "a flat list does not say how wide the board is; give a list of rows")
    if not all(rows):
        raise at_line(line, "one of these rows has 0 cells")
    separated_rows = (",".join(item.strip() or "." for item in row) for row in rows)
    return above.with_body(above.body + "/".join(separated_rows))


_NUMBER = re.compile(r"(?<![\w.])(?:(-?\d)(?:\.0*+)?(?:e\+00)?|(true)|false)(?![\w.])", re.I)
_FRACTION = re.compile(r"\.(?:0|[ \t,;]++-?\d\.)")
_LONE_POINT = re.compile(r"\.(?<!\d\.)")
_DECIMAL_COMMAS = re.compile(r",0++[;\t]-?\d,0")
_QUOTED_DECIMAL_COMMAS = re.compile(r',0++"[,;\t]"-?\d,0')
_QUOTED_DECIMAL = re.compile(r'"(-?\d),(0++)"')


def decimal_commas(page: Page) -> Page:
    """`0,0;1,0` is two cells, as much of Europe writes them. So is `"0,0","1,0"`."""
    if "," in page.body and _DECIMAL_COMMAS.search(page.body):
        return page.with_body(page.body.replace(",", "."))
    if '"' in page.body and _QUOTED_DECIMAL_COMMAS.search(page.body):
        return page.with_each_line(lambda line: _QUOTED_DECIMAL.sub(r"\1.\2", line))
    return page


def numbers(page: Page) -> Page:
    """Cells as a program prints them: `1.0`, `1.000e+00`, `True`, and -1 for a mine."""
    if "-1" not in page.body and not _has_floats_or_bools(page.body):
        return page

    def cell(number: re.Match[str]) -> str:
        return "*" if number[1] == "-1" else number[1] or ("1" if number[2] else "0")

    return page.with_each_line(lambda line: _NUMBER.sub(cell, line))


def _has_floats_or_bools(body: str) -> bool:
    """In a grid of other symbols, `1.0` is three cells."""
    if "." not in body:
        return "e" in body or "E" in body
    return not ("*" in body or "H" in body or _LONE_POINT.search(body)) and bool(
        _FRACTION.search(body)
    )


_EMPTY_ROW = ","


def separated(page: Page) -> Page:
    """Cells that are joined, or set apart by spaces, commas, semicolons or tabs, quoted or not."""
    page = _unindented(page)  # Which often spares a look at each line.
    if not any(character in page.body for character in PADDING):
        return page
    page = page.with_each_line(_separated_line)
    first = len(page.body) - len(page.body.lstrip(_EMPTY_ROW + "\n"))
    if (empty := page.body.rstrip(_EMPTY_ROW + "\n").find(_EMPTY_ROW, first)) >= 0:
        raise at_line(page.line_at(empty), "this row's cells are empty; write '.' for a safe cell")
    return _without_margin(page.with_body(page.body.replace(_EMPTY_ROW, "")))


def _unindented(page: Page) -> Page:
    """Take the first row's leading spaces off every row that has them."""
    rows = page.body.lstrip("\n")
    indent = " " * (len(rows) - len(rows.lstrip(" ")))
    return page.with_body(f"\n{page.body}".replace(f"\n{indent}", "\n")[1:]) if indent else page


def _separated_line(line: str) -> str:
    if not line.strip(PADDING):
        return "" if line.strip(" ") in ("", "\t") else _EMPTY_ROW
    return each_row(line.strip(" \t"), _separated_row)


def each_row(line: str, convert: Callable[[str], str]) -> str:
    """Convert the rows that slashes part. Equal rows share a call, as equal lines do."""
    rows = line.split("/")
    converted = {row: convert(row) for row in dict.fromkeys(rows)}
    return "/".join(map(converted.__getitem__, rows))


def _separated_row(row: str) -> str:
    """The cells, with a space for each empty field but the last ones."""
    fields = split(row, SEPARATOR if SEPARATOR.search(row) else None)
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 1:  # A whole row in one column of a spreadsheet.
        return filled[0].replace(" ", "")
    return joined(fields).rstrip()


def split(row: str, separator: re.Pattern[str] | None) -> list[str]:
    fields = separator.split(row, MAX_CELLS) if separator else row.split(None, MAX_CELLS)
    return [field.strip(' "') for field in fields]


def joined(fields: list[str]) -> str:
    """A character for each field, and a space for an empty one."""
    cells = "".join([field or " " for field in fields])
    if len(cells) > len(fields):
        wide = next(field for field in fields if len(field) > 1)
        raise FormatError(f"{wide!r:.40} is not one cell; set all cells apart, or none")
    return cells


def _without_margin(page: Page) -> Page:
    """A spreadsheet pads a grid with empty columns. An empty cell within it could be anything."""
    if " " not in page.body:
        return page
    if not re.search(r"\n[^ \n]", "\n" + page.body):
        page = _unindented(page)
    if (empty := page.body.find(" ")) >= 0:
        raise at_line(page.line_at(empty), "a cell is empty; write '.' or a digit for a safe cell")
    return page
