"""Files of several boards, cut into single boards as they are read."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import IO, Any

from ..engine.errors import FormatError
from ..engine.tiling import SQUARE
from . import mbf
from .board_file import BoardFile
from .boards import read_board
from .decoding import MAX_BYTES, check_length, is_binary, text_or_bytes, tidy
from .grids import Told
from .tiling_text import names_a_tiling

_BLOCK = 2**18  # Room for two of the largest MBF boards.
_LONGEST_BOARD_START = 200

# How a board's first line begins, in each text format that can hold several.
_BOARD_STARTS = [
    re.compile(rf'[\r\n]\ufeff?"?{board_start}')
    for board_start in (
        r"(?i:#[ \t]*+tiling\b[^\r\n]{0,120}+[\r\n]++)?"
        r"(?i:#[ \t]*+start[^\w\n]*+(?:at |cell )?\(?\d)",
        r"\{",
        r"(?:\d++x\d++(?:@[^\s:]{1,100}+|\w*+):\w|\d++:\d++,\d++,[um])",
        r"https?://\S{0,100}?(?:mines\.html#|\?b=)",
        r"[0-9a-fA-F]{2}(?: [0-9a-fA-F]{2}){3}",
    )
]
_TILING_THEN_START = re.compile(r"(?im)^[#/ \"]*+tiling\b.*+\s++#\s*+start")
_HEX = _BOARD_STARTS[-1]


def read_boards(
    data: str | bytes | IO[str] | IO[bytes],
    *,
    size: tuple[int, int] | None = None,
    symbols: Mapping[str, str] | None = None,
    tiling: object = None,
) -> Iterator[BoardFile]:
    """Each board of a file that `generate` wrote, or the one board that `read_board` would give.

    An open file is read only as far as the boards are taken, and may be of any size.
    """
    Told(size, symbols, tiling=tiling)  # Wrong arguments are refused now, not at the first board.
    read = partial(read_board, size=size, symbols=symbols, tiling=tiling)
    if hasattr(data, "read"):
        return _boards(data, read)
    given = text_or_bytes(data)
    file = io.StringIO(given, newline="") if isinstance(given, str) else io.BytesIO(given)
    return _boards(file, read)


def _boards(file: Any, read: Callable[[str | bytes], BoardFile]) -> Iterator[BoardFile]:
    head = file.read(_BLOCK)
    blocks = chain([head], iter(lambda: file.read(_BLOCK), head[:0]))
    if isinstance(head, str):
        pieces: Iterator[tuple[int, str | bytes]] = _text_pieces(blocks)
    elif _holds_two_mbf_boards(head):
        pieces = _mbf_pieces(blocks)
    elif mbf.is_board(head) or is_binary(head):
        pieces = iter([(0, head + file.read(MAX_BYTES))])
    else:
        pieces = _text_pieces(codecs.iterdecode(blocks, json.detect_encoding(head), "replace"))
    is_headed = False  # Whether the file starts with a tiling, which may be meant for every board.
    for index, (lines_above, piece) in enumerate(pieces):
        try:
            board = read(piece)
            if not index:
                is_headed = isinstance(piece, str) and bool(_TILING_THEN_START.search(piece))
            elif (
                is_headed and board.layout.spec.tiling is SQUARE and not names_a_tiling(str(piece))
            ):
                raise FormatError("name its tiling as for the first board, or give --tiling")
            yield board
        except FormatError as error:
            if not index:
                raise
            raise FormatError(f"board {index}: {_renumbered(str(error), lines_above)}") from error


def _renumbered(message: str, lines: int) -> str:
    """A message about a piece, with the line numbers of the whole file."""
    return re.sub(r"(?<=line )\d{1,9}", lambda number: str(int(number[0]) + lines), message)


def _holds_two_mbf_boards(head: bytes) -> bool:
    first, rest = head[: mbf.length(head)], head[mbf.length(head) :]
    return mbf.is_board(first) and (rest[:4] == first[:4] or mbf.is_board(rest[: mbf.length(rest)]))


def _mbf_pieces(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    unread = bytearray()
    for block in blocks:
        unread += block
        while len(unread) >= (length := mbf.length(bytes(unread[:4]))):
            yield 0, bytes(unread[:length])
            del unread[:length]
    if unread:
        yield 0, bytes(unread)


def _text_pieces(blocks: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The text of each board, and the number of lines above it."""
    head = next(blocks, "")
    board_start, searched = _first_board_start(head)
    unread, lines_above = "", 0
    for block in chain([head], blocks):
        check_length(unread)
        unread += block
        start = 0
        for found in board_start.finditer(unread, searched) if board_start else ():
            piece = unread[start : found.start() + 1]
            yield lines_above, piece
            lines_above += tidy(piece).count("\n")
            start, searched = found.start() + 1, found.end()
        searched = max(searched, len(unread) - _LONGEST_BOARD_START) - start
        unread = unread[start:]
    yield lines_above, unread


def _first_board_start(head: str) -> tuple[re.Pattern[str] | None, int]:
    """The pattern that marks where each board starts, and where its first match ends.

    The first board decides the pattern. It is None if the text is to be read as a single board.
    """
    starts = (found for board_start in _BOARD_STARTS if (found := board_start.search("\n" + head)))
    first = min(starts, key=re.Match.start, default=None)
    if first is None:
        return None, 0
    if first.re is _HEX:
        line, line_end, _ = tidy(head[first.start() :]).partition("\n")
        if line_end and len(line.split()) != mbf.length(bytes.fromhex(first[0][-11:])):
            return None, 0  # One board, on several lines.
    return first.re, first.end() - 1
