"""`.mine` positions: a line `WxHxM`, then rows of `0`-`8`, `H` and `F`."""

import re

from ..engine.errors import FormatError
from ..engine.geometry import Spec
from ..engine.view import View
from .decoding import decode, tidy
from .refusals import as_format_error, at_line
from .table import join_rows, read_table, split_cells

_HEADER = re.compile(r"(\d{1,9}) ?x ?(\d{1,9}) ?x ?(\d{1,9})", re.IGNORECASE)
_ROW = re.compile(r'^(?=[^\nHF]*+[HF])[0-8HF* \t,;/"]++$', re.MULTILINE | re.IGNORECASE)
_LEGEND = "0 to 8, 'H' for a hidden cell and 'F' for a flag"


def looks_like_position(text: str) -> bool:
    """Whether tidy text has a size line and a row with an unopened cell."""
    return bool(_HEADER.search(text, 0, 10_000) and _ROW.search(text))


def read_position(data: str | bytes) -> View:
    """Read a `.mine` position from text or bytes."""
    table = read_table(tidy(decode(data)), "0123456789HFhf*", _LEGEND)
    headers = [
        (number, match) for number, note in table.notes if (match := _HEADER.fullmatch(note))
    ]
    if len(headers) != 1:
        raise FormatError(
            f"a position is one line WIDTHxHEIGHTxMINES, such as 30x16x99, then rows of {_LEGEND}"
        )
    number, header = headers[0]
    with as_format_error(f"line {number}"):
        spec = Spec(*map(int, header.groups()))
    rows = [(line, row.upper()) for line, row in split_cells(table).rows]
    cells = join_rows(rows, "012345678HF*", _LEGEND)
    if "*" in cells and not re.search("[HF]", cells):
        raise FormatError("this is a board, not a position: it shows its mines and hides no cell")
    if (size := (len(rows[0][1]), len(rows))) != (spec.width, spec.height):
        raise at_line(
            number,
            f"the header says {spec.width}x{spec.height}, but the rows make {size[0]}x{size[1]}",
        )
    return View.from_text("\n".join([row for _, row in rows]), spec.mines)
