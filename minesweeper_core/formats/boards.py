"""Telling board formats apart."""

import json
import re
from contextlib import suppress
from typing import Literal, TypeAlias, get_args, overload

from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from . import json_board, mbf, tatham, text_grid
from .positions import looks_like_position
from .source import BoardFile, check_length, decode, tidy

TextFormat: TypeAlias = Literal["text", "tatham", "mbf-hex", "json"]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Titles and comments above an ID or hex. Anything with a letter that is no hex digit.
_TITLE = re.compile(r"(?:[ \t]*+(?:#|//|```|[^\W\d]*?[g-zG-Z][^\W\d]{2})[^\n]*+\n|[ \t,;]*+\n)*+")


def read_board(data: str | bytes) -> BoardFile:
    """Read one board in any format, which is detected from the content."""
    check_length(data)
    if not isinstance(data, str):
        with suppress(FormatError):
            return BoardFile(mbf.read(data))
    text = tidy(decode(data))
    if not isinstance(data, str) and _is_binary(data, text):
        return BoardFile(mbf.read(data))  # For its error.
    code = _without_title(text)
    if re.match(r"\s*+(\{|\[(?!\w))", code):
        return json_board.read(code)
    if tatham.SIZE.match(code):
        return tatham.read(code)
    if mbf.looks_like_hex(code):
        return BoardFile(mbf.read_hex(code))
    if looks_like_position(text):
        raise FormatError("this is a position, not a board: it does not say where the mines are")
    if re.fullmatch(r"\s*+[01]{8,}+\s*+", code):
        _check_not_hex_too(code)
    return text_grid.read(text)


def _is_binary(data: bytes, text: str) -> bool:
    return bool(_CONTROL.search(text)) or (0 in data[2:4] and 0 not in data[:2] and data[0] < 0xFE)


def _without_title(text: str) -> str:
    """The text with its title blanked out, every line where it was, and without quotes."""
    title = _TITLE.match(text)
    assert title is not None
    return "\n" * title[0].count("\n") + text[title.end() :].strip(' \t\n,;"`')


def _check_not_hex_too(code: str) -> None:
    try:
        mbf.read_hex(code)
    except FormatError:
        return
    raise FormatError(
        "line 1: this may be MBF hex or one row of 0 and 1; "
        "put spaces between the hex pairs, or write the row with '*' and '.'"
    )


@overload
def write_board(
    layout: Layout, format: Literal["mbf"], start: tuple[int, int] | None = None
) -> bytes: ...
@overload
def write_board(
    layout: Layout, format: TextFormat, start: tuple[int, int] | None = None
) -> str: ...
@overload
def write_board(
    layout: Layout, format: str, start: tuple[int, int] | None = None
) -> str | bytes: ...
def write_board(layout: Layout, format: str, start: tuple[int, int] | None = None) -> str | bytes:
    """Write a board: bytes for "mbf", else text with no last newline. MBF has no start cell."""
    board = BoardFile(layout, None if start is None else Position(*start))
    match format:
        case "text":
            return text_grid.write(board)
        case "tatham":
            return tatham.write(board)
        case "mbf":
            return mbf.write(layout)
        case "mbf-hex":
            return mbf.write(layout).hex(" ").upper()
        case "json":
            return json.dumps(json_board.record(board))
    raise FormatError(
        f"there is no format {format!r}: use {', '.join(get_args(TextFormat))} or mbf"
    )
