"""The drawing as pixels."""

import io
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType

from ..engine.arguments import instance
from ..engine.view import View
from ..solver import Analysis, Hint
from . import sheet, tiles
from .drawing import svg
from .panels import Drawable


class Png(bytes):
    """Bytes that Jupyter shows as a picture."""

    def _repr_png_(self) -> bytes:
        return bytes(self)


def png(
    thing: Drawable | Iterable[Drawable],
    *,
    labels: str | Iterable[str] | None = None,
    start: tuple[int, int] | None = None,
    odds: bool | Analysis = False,
    hint: bool | Hint | None = False,
) -> bytes:
    """What `svg` draws, as a PNG file."""
    renderer = _from_the_extra("resvg_py")
    drawing = svg(thing, labels=labels, start=start, odds=odds, hint=hint)
    return Png(renderer.svg_to_bytes(svg_string=drawing, skip_system_fonts=True))


def rgb(view: View) -> tuple[int, int, bytes]:
    """The width, height and pixels of `png(view)`, three bytes each, set together from tiles."""
    spec, cells = instance(view, View, "the view").spec, bytes(view)
    sheet.check_room(len(cells), max(spec.width, spec.height))
    rows = (cells[at : at + spec.width] for at in range(0, len(cells), spec.width))
    lines = (b"".join([line[code] for code in row]) for row in rows for line in _tile_lines())
    return spec.width * tiles.SIZE, spec.height * tiles.SIZE, b"".join(lines)


@cache
def _tile_lines() -> list[list[bytes]]:
    """For each line of pixels in a tile, that line of every tile, by its code in a view."""
    every_cell = View.from_text("012345678HF*", 1)
    image = _from_the_extra("PIL.Image").open(io.BytesIO(png(every_cell))).convert("RGB")
    lefts = range(0, image.width, tiles.SIZE)
    return [
        [image.crop((x, y, x + tiles.SIZE, y + 1)).tobytes() for x in lefts]
        for y in range(tiles.SIZE)
    ]


def _from_the_extra(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise ModuleNotFoundError(
            "pictures as pixels need the png extra: pip install 'minesweeper-core[png]'",
            name=module,
        ) from error
