"""What a front end needs before it picks a reader: the kind of a file, its text and the limit."""

import re
from typing import Literal, TypeAlias

from ..engine.errors import FormatError
from . import mbf, positions, text_board
from .decoding import MAX_BYTES, decode, is_binary, tidy
from .grids import read_grid
from .json_text import read_json
from .saves import FORMAT

__all__ = ["MAX_BYTES", "FileKind", "decode", "kind_of", "read_json"]

FileKind: TypeAlias = Literal["save", "replay", "position", "puzzle", "board"]

_ROW_WITH_HIDDEN_CELLS = re.compile(r"^(?=.*[H?])[\dHF?. ,;\t/]++$", re.MULTILINE)


def kind_of(data: str | bytes) -> FileKind:
    """What the data is meant to be, even if it is damaged: that kind's reader names the fault.

    Whatever is no other kind is a board, or a set of boards.
    """
    from . import puzzles, replays  # They load the solver, which settings and saves can spare.

    if replays.is_replay(data):
        return "replay"
    text = tidy(decode(data))
    if text.lstrip().startswith("{") and '"clues"' not in text:
        return "save" if f'"{FORMAT}"' in text or '"moves"' in text else "board"
    if '"clues"' in text or puzzles.LINK.search(text):
        return "puzzle"
    if (isinstance(data, bytes) and is_binary(data)) or mbf.looks_like_hex(text):
        return "board"
    try:
        symbols = read_grid(text, (*positions.HIDDEN, "-2")).symbols
    except FormatError:
        return "position" if _ROW_WITH_HIDDEN_CELLS.search(text) else "board"

    others = symbols - set("012345678")
    if others & set("HF?@") or ("#" in others and "*" not in others):
        return "position"
    if others & set(text_board.MINES) or not others & set(puzzles.HIDDEN) - {" "}:
        return "board"
    if others == symbols and "." in others:
        return "board"  # It has no numbers.
    return "puzzle" if len(others) == 1 else "position"
