"""Telling board formats apart."""

import re
from contextlib import suppress
from typing import Literal, TypeAlias, get_args, overload

from ..engine.arguments import pair, shown
from ..engine.errors import FormatError
from ..engine.geometry import Position
from ..engine.layout import Layout
from . import json_text, mbf, sharing, tatham, text_board
from .board_file import BoardFile
from .decoding import content, decode, is_binary, tidy
from .grids.table import PADDING, Note, Table, is_note
from .refusals import several_boards

TextFormat: TypeAlias = Literal["text", "tatham", "mbf-hex", "json", "link", "discord"]

_MOST_TITLE_LINES = 2000
# The start of JSON, an ID or hex, whose letters must not make it pass for a title.
_CODE = re.compile(r"\{|\[(?!\w)|\d[0-9a-fA-F]*+$|[0-9a-fA-F]{8,}+$")


def read_board(data: str | bytes) -> BoardFile:
    """Read one board in any format, which is detected from the content."""
    from .replays import is_replay, replay_board  # They load the solver, which writers can spare.

    data = content(data)
    if not isinstance(data, str):
        with suppress(FormatError):
            return BoardFile(mbf.read(data))
    if is_replay(data):
        return replay_board(data)
    if not isinstance(data, str) and is_binary(data):
        return BoardFile(mbf.read(data))  # It raises, and says what is wrong.
    text = tidy(decode(data)).rstrip("\n")
    title, code = _split_title(text)
    is_one_row = title.size[:2] == (len(code.strip()), 1)  # A row of digits may be hex too.
    if not is_one_row:
        if board := _read_wrapped(text, title) or _read_code(code or _only_link(title)):
            return text_board.with_start(board, title.start)
        if re.fullmatch(r"\s*+[01]{8,}+\s*+", code):
            _check_not_hex_too(code)
    return text_board.read(sharing.plain_cells(text))


def _split_title(text: str) -> tuple[Table, str]:
    """The notes at the top, and the rest of the text, unquoted and on the lines where it was."""
    title, lines = Table(), text.split("\n", _MOST_TITLE_LINES)
    for number, line in enumerate(lines[:_MOST_TITLE_LINES], 1):
        if not (bare := line.strip(PADDING)):
            continue
        if _CODE.match(bare) or tatham.looks_like_id(bare) or not is_note(bare):
            rest = "\n".join(lines[number - 1 :])
            return title, "\n" * (number - 1) + rest.strip(PADDING + "\n`")
        title.add_note(Note(number, bare))
    return title, ""


def _read_wrapped(text: str, title: Table) -> BoardFile | None:
    """A share code or link that ends the text, if its lines make a whole one when joined."""
    if ":" not in text and "=" not in text:
        return None
    first = next((note.line for note in title.notes if "://" in note.text), 1)
    joined = "".join(text.split("\n", first - 1)[-1].split()).strip("`")
    is_one = max(joined.count("#"), joined.count("?")) <= 1
    if is_one and (tatham.looks_like_id(joined) or sharing.is_link(joined)):
        with suppress(FormatError):
            return _read_code(joined)
    return None


def _only_link(title: Table) -> str:
    """The link among the notes of a text that has nothing else. Above a board, it is a title."""
    links = [note for note in title.notes if sharing.is_link(note.text)]
    if len(links) > 1:
        raise several_boards(f"line {links[1].line}")
    return links[0].text if links else ""


def _read_code(code: str) -> BoardFile | None:
    """A board in one of the formats that programs write, or None for a grid."""
    if re.match(r"\s*+(?:\[\s*+)?\{", code):
        return json_text.read_board(code)
    if tatham.looks_like_id(code):
        return tatham.read(code)
    if sharing.is_link(code.strip()):
        return sharing.read_link(code.strip())
    return BoardFile(mbf.read_hex(code)) if mbf.looks_like_hex(code) else None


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
