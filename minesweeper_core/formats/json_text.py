"""Reading JSON that may be cut off or edited, and writing a board as JSON."""

import json
import re
from typing import Any

from ..engine.arguments import shown
from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from ..engine.tiling import Tiling
from .board_file import BoardFile
from .refusals import as_format_error, at_line, several_boards
from .tiling_text import tiling_key

_TOO_NESTED = "the JSON has more nested lists and objects than any board or save"
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def read_json(text: str, most_brackets: int = 100) -> dict[str, Any]:
    """One JSON object of the flat kind that we write. Nesting is refused before it is built."""
    if _brackets(text) > most_brackets:
        if re.search(r"\}[ \t\r]*+\n\s*+\{", text):
            raise several_boards("line 2")
        if _brackets(_JSON_STRING.sub("", text)) > most_brackets:
            raise FormatError(_TOO_NESTED)
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":
            raise several_boards(f"line {error.lineno}") from error
        if (
            not text.rstrip().endswith("}")
            and error.msg != "Extra data"
            and text.lstrip()[:1] in "{"
        ):
            raise FormatError("the file is truncated: it ends before its JSON does") from error
        raise at_line(error.lineno, f"the JSON is truncated or edited: {error.msg}") from error
    except RecursionError:
        raise FormatError(_TOO_NESTED) from None
    except FormatError:
        raise
    except ValueError as error:
        raise FormatError("the JSON holds a number that is far too long") from error
    if not isinstance(record, dict):
        raise FormatError("expected a JSON object")
    return record


def _brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise FormatError(f"the JSON was edited: it gives {shown(key)} twice")
        record[key] = value
    return record


def layout_from_rows(rows: object, key: str, tiling: Tiling) -> Layout:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise FormatError(f"{key!r} must be a list of rows of '*' and '.'")
    with as_format_error(repr(key)):
        layout = Layout.from_text("\n".join(rows), tiling=tiling)
    if layout.height != len(rows):
        raise FormatError(f"{key!r} must hold one row in each string")
    return layout


def start_in(record: dict[str, Any]) -> Position | None:
    start = record.get("start")
    if start is None:
        return None
    if not isinstance(start, list) or [type(value) for value in start] != [int, int]:
        raise FormatError(f"'start' must be [x, y] or null, not {shown(start)}")
    return Position(*start)


def write_board(board: BoardFile) -> str:
    spec = board.layout.spec
    record = {
        "width": spec.width,
        "height": spec.height,
        "mines": spec.mines,
        **tiling_key(spec.tiling),
        "rows": str(board.layout).split("\n"),
        "start": board.start,
    }
    return json.dumps(record)
