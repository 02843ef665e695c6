"""What a front end needs before it picks a reader: the kind of a file, its text and the limit."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from ..engine.errors import FormatError
from .decoding import MAX_BYTES, decode
from .forms import identify
from .grids import Grid, GridKind, Told, fitting_grids
from .grids.notes import has_words
from .grids.told import parse_size, parse_symbols
from .json_text import read_json
from .positions import POSITION
from .refusals import UnsettledError, needs_total
from .sharing import plain_cells
from .text_board import BOARD, MINES

__all__ = [
    "MAX_BYTES",
    "FileKind",
    "UnsettledError",
    "decode",
    "is_game",
    "kind_of",
    "needs_total",
    "parse_size",
    "parse_symbols",
    "read_json",
]

FileKind: TypeAlias = Literal["save", "replay", "position", "puzzle", "board"]

_KIND_OF_FORM: dict[str, FileKind] = {
    "save": "save",
    "replay": "replay",
    "puzz.link": "puzzle",
    "analyser": "position",
}


def kind_of(
    data: str | bytes,
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> FileKind:
    """The kind of file that the data looks like, even if damaged. Its reader reports any fault.

    A grid is a position if it has a symbol for a hidden or flagged cell, either built in or from
    `symbols`. It is a puzzle if it has clues and unknown cells, but no mines. A file of several
    boards is of the kind "board".
    """
    from .puzzles import PUZZLE  # Imported here, since it loads the solver.

    told = Told(size, symbols, tiling=tiling)
    found = identify(data, told)
    if found.form != "grid":
        return _KIND_OF_FORM.get(found.form, "board")
    text = found.text
    if '"clues"' in text:
        return "puzzle"
    if {"H", "F"} & set(told.legend.values()):
        return "position"
    if any(grid.symbols & set("HF?#@") for grid in _grids(text, POSITION, told)):
        return "position"
    boards = _grids(text, BOARD, told)
    has_board_without_blanks = any(" " not in grid.symbols for grid in boards)
    for grid in _grids(text, PUZZLE, told):
        if _is_a_puzzle(grid) and not (" " in grid.symbols and has_board_without_blanks):
            return "puzzle"
    if boards or plain_cells(text) != text:
        return "board"
    return "position" if _looks_like_a_position(found.code, told) else "board"


def is_game(data: str | bytes) -> bool:
    """Whether the data is a save or a replay. Unlike `kind_of`, this never parses a grid."""
    return identify(data, Told()).form in ("save", "replay")


def _grids(text: str, kind: GridKind, told: Told) -> list[Grid]:
    try:
        return fitting_grids(text, kind, told)
    except FormatError:
        return []


def _is_a_puzzle(grid: Grid) -> bool:
    has_clues = not grid.symbols.isdisjoint(grid.told.numbers)
    return (
        has_clues
        and "H" in grid.cells
        and grid.symbols.isdisjoint(MINES - grid.told.numbers.keys())
    )


def _looks_like_a_position(text: str, told: Told) -> bool:
    """Whether a grid that no reader accepts was probably meant as a position.

    It was if it has hidden cells, or has clues and does not look like a board with its mines.
    """
    rows = "\n".join(line for line in text.split("\n", 100)[:100] if not has_words(line, told))
    is_like_a_board = re.search("[*M9]", rows) and not re.search(r"[^-\d\s*.M,;/\"'\[\]]", rows)
    return bool(re.search(r"[\dH]H|\?", rows) or (re.search("[1-8]", rows) and not is_like_a_board))
