"""A board as one JSON object."""

from ..engine.errors import FormatError
from ..engine.geometry import Position
from .board_file import BoardFile
from .json_text import check_stated, layout_from_rows, read_json, required
from .refusals import as_format_error


def read(text: str) -> BoardFile:
    record = read_json(text)
    if "moves" in record:
        raise FormatError("this is a saved game, not a board")
    layout = layout_from_rows(required(record, "rows"), "rows")
    check_stated(record, width=layout.width, height=layout.height, mines=layout.spec.mines)
    start = record.get("start")
    if start is None:
        return BoardFile(layout)
    if not isinstance(start, list) or [type(value) for value in start] != [int, int]:
        raise FormatError(f"'start' must be [x, y] or null, not {start!r:.40}")
    with as_format_error("'start'"):
        return BoardFile(layout, Position(*start))


def record(board: BoardFile) -> dict[str, object]:
    spec = board.layout.spec
    return {
        "width": spec.width,
        "height": spec.height,
        "mines": spec.mines,
        "rows": str(board.layout).split("\n"),
        "start": board.start,
    }
