"""Game IDs of Simon Tatham's Mines: `WxH:x,y,m` and the layout in hex, a bit a cell.

Our share codes are these. On another tiling, we write its name after the size: `WxH@hex:`.
"""

import hashlib
import re

from ..engine.errors import FormatError
from ..engine.geometry import Position, check_size
from ..engine.grid import FROM_DIGITS, TO_DIGITS
from ..engine.layout import Layout
from ..engine.tiling import SQUARE, Tiling
from .board_file import BoardFile
from .refusals import as_format_error, several_boards
from .tiling_text import NAME, name_of, named

# After the size: a tiling, a count or a percentage of mines, and options that change no cell.
_SIZE = re.compile(
    rf"\s*+(\d{{1,9}})(?:x(\d{{1,9}}))?(?:t(\d{{1,9}})|@({NAME}))?"
    r"(?:[np][\d.]{1,9})?a?(?:[XY]\d{1,9})*(?=[:#]\S)"
)
# Tatham's tilings that we have. His hexagons lie in columns and ours in rows, so x and y swap.
_TILINGS = {"1": ("torus", False), "2": ("hex", True), "3": ("hex-torus", True)}
# An ID may give a square board's size as one number. This pattern must then follow the number, so
# that a title such as "1:made up" is not taken for an ID.
_AFTER_ONE_NUMBER = re.compile(
    r"#\d{9,}+\s*+\Z|:r\d++,|:\d++, ?\d++, ?[um]|:[um][0-9a-f]++$", re.MULTILINE
)
# A last `+N` counts mines that were not placed.
_BODY = re.compile(r":(?:(\d{1,9}), ?(\d{1,9}), ?)?([um]?)([0-9a-fA-F\s]*+)(?:\+\d++)?")


def looks_like_id(text: str) -> bool:
    size = _SIZE.match(text)
    return bool(size and (size[2] or _AFTER_ONE_NUMBER.match(text, size.end())))


def read(text: str, given: Tiling) -> BoardFile:
    """Read a game ID. If it names the tiling `given`, that is used without loading a plugin."""
    size = _SIZE.match(text)
    assert size is not None
    if size[3] and size[3] not in _TILINGS:
        raise FormatError(f"this Tatham ID is on his tiling t{size[3]}; only t1 to t3 are read")
    name, is_swapped = _TILINGS.get(size[3], (size[4] or SQUARE.name, False))
    tiling = named(name, given if name == given.name else None)
    rest = text[size.end() :].rstrip()
    if rest.startswith(("#", ":r")):
        raise FormatError(
            "this Tatham ID holds a seed, not a layout: make the first move in Mines, "
            "then copy the ID from Game > Specific"
        )
    if second := re.search(r"\n[ \t]*+\d++(?:x\d|\w*+:)", rest):
        line = text.count("\n", 0, size.end() + second.end()) + 1
        raise several_boards(f"line {line}")
    body = _BODY.match(rest)
    assert body is not None
    if body.end() < len(rest):
        raise FormatError(f"a Tatham ID ends in hex digits, but this one has {rest[body.end()]!r}")
    width, height, digits = int(size[1]), int(size[2] or size[1]), "".join(body[4].split())
    with as_format_error("Tatham ID"):
        cells = check_size(width, height)
        if len(digits) != (due := -(-cells // 4)):
            raise FormatError(
                f"a {width}x{height} Tatham ID has {due} hex digits, but this has {len(digits)}"
            )
        bits, padding = divmod(int(digits, 16), 1 << (-cells % 4))
        if padding:
            raise FormatError("the last digit of this Tatham ID sets a cell past the board's end")
        if body[3] == "m":
            bits = _mask(bits, cells, undo=True)
        mines = f"{bits:0{cells}b}".encode().translate(FROM_DIGITS)
        start = _start(body, width, cells, is_indexed=bool(size[3]))
        if is_swapped:
            mines = b"".join([mines[x::width] for x in range(width)])
            width, height, start = height, width, start and Position(start.y, start.x)
        return BoardFile(Layout.from_bytes(width, height, mines, tiling=tiling), start)


def _start(body: re.Match[str], width: int, cells: int, *, is_indexed: bool) -> Position | None:
    """The ID's start cell: `x,y`, or if `is_indexed` its row-order index and the cell count."""
    if not body[1]:
        return None
    first, second = int(body[1]), int(body[2])
    if not is_indexed:
        return Position(first, second)
    if second != cells:
        raise FormatError(
            f"this Tatham ID says that it has {second} cells, but its size has {cells}"
        )
    return Position(first % width, first // width)


def write(board: BoardFile) -> str:
    """The game ID. Its layout is masked, so that a share code does not give the board away."""
    layout = board.layout
    cells = layout.width * layout.height
    bits = _mask(int(bytes(layout).translate(TO_DIGITS), 2), cells, undo=False)
    start = f"{board.start.x},{board.start.y}," if board.start else ""
    tiling = "" if layout.spec.tiling is SQUARE else f"@{name_of(layout.spec.tiling)}"
    size = f"{layout.width}x{layout.height}{tiling}"
    return f"{size}:{start}m{bits << (-cells % 4):0{-(-cells // 4)}x}"


def _mask(bits: int, count: int, *, undo: bool) -> int:
    """Two Feistel rounds over the halves of the padded bytes, the padding kept at zero."""
    padding = -count % 8
    data = (bits << padding).to_bytes((count + padding) // 8)
    halves = [data[: len(data) // 2], data[len(data) // 2 :]]
    for half in (1, 0) if undo else (0, 1):
        length, spare = len(halves[half]), padding * half
        mixed = int.from_bytes(halves[half]) ^ int.from_bytes(_stream(halves[1 - half], length))
        halves[half] = (mixed >> spare << spare).to_bytes(length)
    return int.from_bytes(b"".join(halves)) >> padding


def _stream(seed: bytes, length: int) -> bytes:
    base = hashlib.sha1(seed, usedforsecurity=False)
    blocks = []
    for number in range(-(-length // base.digest_size)):
        block = base.copy()
        block.update(str(number).encode())
        blocks.append(block.digest())
    return b"".join(blocks)[:length]
