"""What each cell looks like. Every state has a shape of its own, so none rests on colour."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from math import dist
from zlib import crc32

from ..engine.graph import MOST_NEIGHBOURS
from ..engine.tiling import Outline, Point
from ..tilings import Shape
from ..tilings.polygons import sides
from ..tilings.shapes import UNIT_SQUARE
from . import lettering

SIZE = 24
INK = "#1b1f24"

_NUMBER_COLOURS = ("#0000ff", "#007b00", "#e00000", "#00007b", "#7b0000", "#007b7b", "#000", "#666")
_HIDDEN, _PROVED_SAFE = "#b4bcc8", "#a5dcf5"
# The shade darkens steadily from no risk to full risk, so it keeps its order in grey.
_LEAST_RISK, _MOST_RISK = (255, 240, 170), (232, 104, 52)


@dataclass(frozen=True, order=True)
class Tile:
    """What a cell of any shape looks like. One name is always one look."""

    name: str
    ground: Callable[[Shape], str] | None = field(compare=False)
    """Returns the SVG of the cell's background, fitted to the given shape."""
    face: str = field(default="", compare=False)
    """What stands in the middle, as it would in a square of `SIZE`."""


@lru_cache(maxsize=1024)
def drawing(tile: Tile, shape: Shape) -> tuple[str, str]:
    """An id, and SVG with the cell's centre in the middle of a square of `SIZE`.

    One id is always one drawing, so ids never clash on a web page.
    """
    face, scale = tile.face, min(2 * shape.room, 1)
    if face and scale < 1:
        shift = SIZE * (1 - scale) / 2
        face = f'<g transform="translate({shift:.4g} {shift:.4g}) scale({scale:.4g})">{face}</g>'
    suffix = "" if shape == UNIT_SQUARE else f"-{crc32(_ring(_inset(shape, 0)).encode()):x}"
    return f"ms-{tile.name}{suffix}", (tile.ground(shape) if tile.ground else "") + face


def _inset(shape: Shape, pixels: float) -> Outline:
    """The corners, drawn in towards the centre."""
    scale = max(SIZE - pixels / shape.room, 0) if shape.room else SIZE
    return tuple([(SIZE / 2 + scale * x, SIZE / 2 + scale * y) for x, y in shape.corners])


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{round(x, 2) + 0:g} {round(y, 2) + 0:g}" for x, y in points)


def _ring(points: Iterable[Point]) -> str:
    return f"{_path(points)}Z"


def flat(colour: str, border: str, shape: Shape) -> str:
    outer, inner = _ring(_inset(shape, 0)), _ring(_inset(shape, 0.5))
    return f'<path d="{outer}" fill="{border}"/><path d="{inner}" fill="{colour}"/>'


def _bevelled(colour: str, shape: Shape) -> str:
    """The sides that face the top left are lit."""
    outer, rims = _inset(shape, 0), ["", ""]
    for (a, b), (c, d) in zip(sides(outer), sides(_inset(shape, 2)), strict=True):
        rims[b[0] - a[0] > 0.9 * (b[1] - a[1])] += _ring([a, b, d, c])
    return (
        f'<path d="{_ring(outer)}" fill="{colour}"/>'
        f'<path d="{rims[True]}" fill="#fff" opacity=".55"/><path d="{rims[False]}" opacity=".3"/>'
    )


def _open(colour: str = "#f7f7f4", border: str = "#d2d4d6") -> Callable[[Shape], str]:
    return partial(flat, colour, border)


def _raised(colour: str = _HIDDEN) -> Callable[[Shape], str]:
    return partial(_bevelled, colour)


def _frame(shape: Shape) -> str:
    return _line(_ring(_inset(shape, 1.5)), "#5b16b0", 3)


def _corner_marks(shape: Shape) -> str:
    def towards(start: Point, end: Point) -> Point:
        share = min(5 / (dist(start, end) or 1), 0.25)
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    ticks = (
        _path([a, towards(a, b)]) + _path([b, towards(b, a)]) for a, b in sides(_inset(shape, 2))
    )
    return _line("".join(ticks), "#5b16b0", 1.6)


def _line(path: str, colour: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def centred(text: str, height: float, colour: str, weight: float) -> str:
    left, top = (SIZE - lettering.length(text, height)) / 2, (SIZE - height) / 2
    return lettering.write(text, left, top, height, colour, weight)


def _mine(colour: str, glint: str) -> str:
    return (
        _line("M12 4.5V19.5M4.5 12H19.5M6.8 6.8L17.2 17.2M17.2 6.8L6.8 17.2", colour, 1.6)
        + f'<circle cx="12" cy="12" r="5.4" fill="{colour}"/>'
        + f'<circle cx="10.2" cy="10.2" r="1.3" fill="{glint}"/>'
    )


def _digits(count: int, colour: str, weight: float) -> str:
    return centred(str(count), 12.5 if count < 10 else 11, colour, weight)


def _number(count: int) -> Tile:
    colour = _NUMBER_COLOURS[(count - 1) % len(_NUMBER_COLOURS)]
    return Tile(f"open-{count}", _open(), _digits(count, colour, 1.6) if count else "")


def _shade(percent: int) -> str:
    mixed = (a + (b - a) * percent // 100 for a, b in zip(_LEAST_RISK, _MOST_RISK, strict=True))
    return f"#{bytes(mixed).hex()}"


@cache
def chance(percent: int) -> Tile:
    """A hidden cell with its chance of a mine: a tick at 0, and a mine at 100."""
    if percent == 0:
        return Tile("chance-0", _raised(_PROVED_SAFE), _line("M7 12.5L10.5 16L17 8", INK, 2))
    face = _mine(INK, _shade(100)) if percent == 100 else centred(f"{percent}%", 8, INK, 1.1)
    return Tile(f"chance-{percent}", _raised(_shade(percent)), face)


_PENNANT = '<path d="M8 4V14L19.5 9Z" fill="#d00000"/>' + _line("M8 4.5V19.5", INK, 1.8)
_CROSS = "M5 5L19 19M19 5L5 19"

NUMBERS = tuple(map(_number, range(MOST_NEIGHBOURS + 1)))
HIDDEN = Tile("hidden", _raised())
FLAG = Tile("flag", _raised(), _PENNANT)
WRONG_FLAG = Tile("wrong-flag", _raised("#fff"), _PENNANT + _line(_CROSS, INK, 1.6))
MINE = Tile("mine", _open("#dfe2e6"), _mine(INK, "#fff"))
DETONATED = Tile("detonated", _open("#c00000"), _mine("#fff", "#c00000"))

BY_CODE = (*NUMBERS[:9], HIDDEN, FLAG, DETONATED, *NUMBERS[9:])
"""The tile for each byte of `bytes(view)`."""

# A puzzle's cells, which are white to be written on.
PAPER = Tile("paper", _open("#fff", INK))
PAPER_NUMBERS = tuple(
    Tile(f"paper-{count}", PAPER.ground, _digits(count, INK, 1.2)) for count in range(len(NUMBERS))
)
PAPER_MINE = Tile("paper-mine", PAPER.ground, _mine(INK, "#fff"))
PAPER_SAFE = Tile("paper-safe", PAPER.ground, f'<circle cx="12" cy="12" r="1.4" fill="{INK}"/>')

# Marks, which lie over a tile.
START = Tile(
    "start",
    None,
    '<circle cx="12" cy="12" r="10" fill="#ffd21f" fill-opacity=".3" '
    f'stroke="{INK}" stroke-width="1.6"/>',
)
HINT = Tile("hint", _frame)
CLUE = Tile("clue", _corner_marks)
