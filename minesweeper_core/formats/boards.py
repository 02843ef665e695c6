"""Reading a board in any format, and writing one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, TypeAlias, get_args, overload

from ..engine.arguments import pair, shown
from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from ..engine.tiling import SQUARE
from . import json_text, mbf, sharing, tatham, text_board
from .board_file import BoardFile
from .decoding import content
from .forms import Content, identify, wrong_kind
from .grids import Told
from .grids.notes import check_facts, stated
from .refusals import needs_size

TextFormat: TypeAlias = Literal["text", "tatham", "mbf-hex", "json", "link", "discord"]


def read_board(
    data: str | bytes,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> BoardFile:
    """Read one board in any format, which is detected from the content.

    `size` is the (width, height) of a grid that can be read in two ways. `symbols` maps a symbol to
    "hidden", "flag", "mine" or "safe". `tiling` is for a text that names no tiling, or names one
    that is not installed.
    """
    from .replays import replay_board  # Imported here, since it loads the solver.

    data, told = content(data), Told(size, symbols, tiling=tiling)
    found = identify(data, told)
    match found.form:
        case "mbf" if isinstance(data, bytes):
            board = BoardFile(mbf.read(data))
        case "replay":
            board = replay_board(data)
        case "tatham":
            board = tatham.read(found.code, told.tiling)
        case "link":
            board = sharing.read_link(found.code, told.tiling)
        case "hex":
            board = BoardFile(mbf.read_hex(found.code))
        case "grid" | "analyser":
            if not (layout := _as_hex_too(found, told)):
                return text_board.read(sharing.plain_cells(found.text), told)
            board = BoardFile(layout)
        case _:
            raise wrong_kind(found, "board")
    spec = board.layout.spec
    told.check_tiling(spec.tiling)
    check_facts(found.notes, told, width=spec.width, height=spec.height, mines=spec.mines)
    return text_board.with_start(board, found.notes)


def _as_hex_too(found: Content, told: Told) -> Layout | None:
    """Read a single row of 0s and 1s as MBF in hex, or return None if it is a plain row.

    If both readings are valid, the stated width decides. With no stated width, this raises.
    """
    layout, row, width = None, found.code.strip(), stated(found.notes, told).get("width")
    if re.fullmatch("[01]{8,}+", row) and width != len(row) and told.tiling is SQUARE:
        with suppress(FormatError):
            layout = mbf.read_hex(row)
    if layout and not width:
        sizes = [(len(row), 1), (layout.width, layout.height)]
        raise needs_size("this can be read as one row of 0 and 1, or as MBF hex", sizes)
    return layout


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
    board = BoardFile(layout, None if start is None else Position(*pair(start, "the start")))
    match format if isinstance(format, str) else None:
        case "text":
            return text_board.write(board)
        case "tatham":
            return tatham.write(board)
        case "mbf":
            return mbf.write(layout)
        case "mbf-hex":
            return mbf.write(layout).hex(" ").upper()
        case "json":
            return json_text.write_board(board)
        case "link":
            return sharing.write_link(board)
        case "discord":
            return sharing.write_discord(board)
    raise FormatError(
        f"there is no format {shown(format)}: use {', '.join(get_args(TextFormat))} or mbf"
    )
