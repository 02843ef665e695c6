"""A picture as pixels, three bytes each. Each kind of square is rendered once, and copied."""

import io
from collections.abc import Iterable, Iterator
from functools import cache
from types import ModuleType

from ..engine.arguments import instance
from ..engine.view import View
from ..tilings.shapes import UNIT_SQUARE, shapes_of
from .diagrams import Diagram, diagram_of
from .sheet import NO_PNG_EXTRA, Sheet, cells_of, check_room, definitions, document, render
from .tiles import SIZE, drawing

_WHITE = b"\xff\xff\xff"


def png_file(sheet: Sheet) -> bytes:
    picture = _pillow().new("RGB", (sheet.width, sheet.height))
    # Paste a line at a time, so that memory never holds a second copy of the picture.
    for y, line in enumerate(_sheet_lines(sheet)):
        picture.paste(_pillow().frombytes("RGB", (sheet.width, 1), line), (0, y))
    picture.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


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
    image = _pillow().open(io.BytesIO(render(document(width, height, parts, shared))))
    pixels, length = image.convert("RGB").tobytes(), len(_WHITE) * width
    return [pixels[first : first + length] for first in range(0, len(pixels), length)]


def _pillow() -> ModuleType:
    try:
        from PIL import Image
    except ImportError as error:
        raise ModuleNotFoundError(NO_PNG_EXTRA, name="PIL") from error
    return Image
