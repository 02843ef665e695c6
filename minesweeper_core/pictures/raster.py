"""A picture as pixels, three bytes each. Each kind of square is rendered once, and copied."""

import io
import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from ..engine.arguments import instance
from ..engine.view import View
from ..tilings.shapes import UNIT_SQUARE, shapes_of
from .diagrams import Diagram, diagram_of
from .sheet import NO_PNG_EXTRA, Sheet, cells_of, check_room, definitions, document, render
from .tiles import SIZE, drawing

_WHITE = b"\xff\xff\xff"


def png_file(sheet: Sheet) -> bytes:
    """The lines are compressed as they come: Pillow would hold 150 MB, and take twice as long."""
    packer = zlib.compressobj(level=3)
    data = b"".join([packer.compress(b"\0" + line) for line in _sheet_lines(sheet)])  # No filter.
    header = struct.pack(">IIBBBBB", sheet.width, sheet.height, 8, 2, 0, 0, 0)  # 8-bit RGB.
    chunks = b"IHDR" + header, b"IDAT" + data + packer.flush(), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def rgb(view: View) -> tuple[int, int, bytes]:
    """The width, height and pixels of `png(view)`."""
    spec = instance(view, View, "the view").spec
    check_room(spec.width * spec.height, max(spec.width, spec.height))
    diagram = diagram_of(view)
    return *diagram.size, b"".join(_board_lines(diagram))


def _sheet_lines(sheet: Sheet) -> Iterator[bytes]:
    top = sheet.gap + sheet.heading
    for first in range(0, len(sheet.diagrams), sheet.columns):
        row = sheet.diagrams[first : first + sheet.columns]
        captions = [
            line
            for column in range(len(row))
            for line in sheet.caption(first + column, column * sheet.across + sheet.gap, sheet.gap)
        ]
        if top:
            yield from _rendered_lines(sheet.width, top, captions)
        boards = [_board_lines(diagram) for diagram in row]
        for _ in range(sheet.down - top):
            slots = (_padded(_WHITE * sheet.gap + next(b, b""), sheet.across) for b in boards)
            yield _padded(b"".join(slots), sheet.width)


def _board_lines(diagram: Diagram) -> Iterator[bytes]:
    if not shapes_of(diagram.spec).are_unit_squares:
        used: dict[str, str] = {}
        parts = list(cells_of(diagram, 0, used))
        yield from _rendered_lines(*diagram.size, parts, definitions(used))
        return
    squares = {tile.name: drawing(tile, UNIT_SQUARE)[1] for tile in set(diagram.cells)}
    width, drawings = diagram.spec.width, [squares[tile.name] for tile in diagram.cells]
    for (x, y), mark in diagram.marks:
        drawings[y * width + x] += drawing(mark, UNIT_SQUARE)[1]
    for first in range(0, len(drawings), width):
        row = map(_tile_lines, drawings[first : first + width])
        yield from map(b"".join, zip(*row, strict=True))


def _padded(line: bytes, width: int) -> bytes:
    return line.ljust(len(_WHITE) * width, b"\xff")


@cache
def _tile_lines(svg: str) -> list[bytes]:
    return _rendered_lines(SIZE, SIZE, [svg])


def _rendered_lines(
    width: int, height: int, parts: list[str], shared: Iterable[str] = ()
) -> list[bytes]:
    try:
        from PIL import Image
    except ImportError as error:
        raise ModuleNotFoundError(NO_PNG_EXTRA, name="PIL") from error
    image = Image.open(io.BytesIO(render(document(width, height, parts, shared))))
    pixels, length = image.convert("RGB").tobytes(), len(_WHITE) * width
    return [pixels[first : first + length] for first in range(0, len(pixels), length)]
