"""MBF: width, height, a 16-bit count of mines, then x and y of each mine. Also as hex."""

import re
import struct

from ..engine.errors import FormatError
from ..engine.layout import Layout
from .refusals import as_format_error, several_boards
from .tiling_text import only_squares

_HEADER = struct.Struct(">BBH")
_LONGEST_HEX = 8 * (_HEADER.size + 2 * 0xFFFF)


def length(data: bytes) -> int:
    """How many bytes the board has that begins with this header."""
    return _HEADER.size + 2 * int.from_bytes(data[2 : _HEADER.size])


def read(data: bytes) -> Layout:
    if len(data) < _HEADER.size:
        raise FormatError(f"an MBF board has at least {_HEADER.size} bytes, not {len(data)}")
    width, height, mines = _HEADER.unpack_from(data)
    due = length(data)
    if data[due : due + _HEADER.size] == data[: _HEADER.size]:
        raise several_boards(f"byte {due}")
    if len(data) != due:
        raise FormatError(
            f"this is no whole MBF board, and no other format fits: "
            f"one with {mines} mines has {due} bytes, but this has {len(data)}"
        )
    with as_format_error("MBF"):
        return Layout(width, height, zip(data[4::2], data[5::2], strict=True))


def is_board(data: bytes) -> bool:
    try:
        read(data)
    except FormatError:
        return False
    return True


def write(layout: Layout) -> bytes:
    only_squares(layout.spec.tiling, "MBF")
    if max(layout.width, layout.height) > 255:
        raise FormatError(
            f"MBF holds boards up to 255x255, not {layout.width}x{layout.height}: "
            "use text, tatham or json"
        )
    mines = sorted(layout.mines, key=lambda mine: (mine.y, mine.x))
    header = _HEADER.pack(layout.width, layout.height, len(mines))
    return header + bytes(coordinate for mine in mines for coordinate in mine)


def looks_like_hex(text: str) -> bool:
    """Four or more pairs on the first line, set apart; or a long, unbroken run of hex digits."""
    text = text[:_LONGEST_HEX]
    if not re.fullmatch(r"[0-9a-fA-F\s,;]++", text.replace("0x", "")):
        return False
    apart = re.match(r"\s*+(?:(?:0x)?[0-9a-fA-F]{2}(?:[ \t,;]++|$)){4}", text, re.MULTILINE)
    if apart or not (re.search(r"[2-9a-fA-F]", text) and re.match(r"\s*+\w{8}", text)):
        return bool(apart)
    # A grid may hold digits and F too. It is hex if its own header gives its length.
    digits = re.sub(r"0x|[\s,;]", "", text)
    is_grid = not re.search(r"[a-eA-E]", text) and re.search(r"F|\d\s++\d", text)
    return not is_grid or len(digits) == 2 * length(bytes.fromhex(digits[:8].ljust(8, "0")))


def read_hex(text: str) -> Layout:
    digits = re.sub(r"0x|[,;]", " ", text[:_LONGEST_HEX])
    try:
        data = bytes.fromhex(digits)
    except ValueError as error:
        raise FormatError("MBF hex has two digits for every byte, and here one lacks") from error
    if len(text) > _LONGEST_HEX and text[_LONGEST_HEX:].strip():
        raise FormatError("the text is longer than any one MBF hex board")
    return read(data)
