"""How one cell is painted, at each size."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Size

from ..output import symbols
from ..output.odds_colours import odds_colour
from .palettes import Paint, Palette

SMALL, MEDIUM, LARGE = Size(2, 1), Size(4, 2), Size(6, 3)
"""The sizes of a cell, in columns and rows. Each is nearly square."""

Mark: TypeAlias = Literal["safe", "guess", "clue", "mine", "cleared", "held"]
Rows: TypeAlias = tuple[tuple[Segment, ...], ...]

_GLYPHS = {
    symbols.ZERO: " ",
    symbols.HIDDEN: "·",
    symbols.FLAG: "⚑",
    symbols.MINE: "●",
    symbols.DETONATED: "●",
}
_MARKED = {"safe": "o", "guess": "?", "mine": "!", "held": " "}
_BESIDE = {"safe": "<", "guess": "<", "clue": "'", "mine": "'"}
_PROVEN = {0: "o", 100: "!"}


class Look(NamedTuple):
    """What the terminal can show. With no palette, symbols take the place of colours."""

    palette: Palette | None
    ascii: bool

    @property
    def sizes(self) -> tuple[Size, ...]:
        """The cell sizes that this terminal can draw, the largest first."""
        return (LARGE, MEDIUM, SMALL) if self.palette and not self.ascii else (MEDIUM, SMALL)


class Face(NamedTuple):
    symbol: str
    odd: bool = False
    percent: int | None = None
    """The chance of a mine, if it is to be shown. Only what is proved has 0 or 100."""
    mark: Mark | None = None
    cursor: bool = False
    near: bool = False
    """Whether the cell is highlighted as a neighbour of the cursor."""
    triangle: bool = False
    """Whether the cell is a triangle. It points down if `odd`."""
    letter: str = ""
    """The cell's name in the explanation that is shown."""

    @property
    def is_open(self) -> bool:
        return self.symbol in symbols.NUMBERS or self.symbol == symbols.ZERO


@lru_cache(maxsize=4096)
def draw(tile: Face, look: Look, size: Size) -> Rows:
    """A small cell fills its place. A larger one keeps a gap to its right and between rows."""
    glyph = _glyph(tile, look, size)
    if tile.letter and tile.symbol == symbols.HIDDEN:
        glyph = tile.letter + _MARKED.get(tile.mark or "", "").strip()
    elif tile.letter:
        glyph += tile.letter
    if look.palette is None:
        style = Style(
            reverse=tile.cursor, underline=tile.mark in _BESIDE or tile.near, bold=tile.is_open
        )
        beside = _BESIDE.get(tile.mark or "", "+" * tile.near) * (not tile.letter)
    else:
        is_chequered = size == SMALL or tile.triangle
        ink, ground = _paint(tile if is_chequered else tile._replace(odd=False), look.palette)
        # Some terminals show a bold black, blue or red as the bright one, which is fainter.
        bold = ink.startswith(("#", "bright")) and ink != "#000000"
        underline = tile.near and ground not in (look.palette.near or ())
        style = Style(
            color=ink,
            bgcolor=ground,
            bold=bold and tile.symbol != symbols.HIDDEN,
            underline=underline or None,
        )
        beside = ""
    if size == SMALL:
        return ((Segment((glyph + beside)[:2].ljust(2), style),),)

    width, gap = size.width - 1, Segment(" ")
    face = Segment(glyph.center(width)[: width - len(beside)] + beside, style), gap
    if look.palette is None or look.ascii:
        return face, (Segment(" " * size.width),)
    # Reversed, so that the block characters draw the gap between rows.
    edge = Style(color=style.bgcolor, reverse=True)
    above, below, half = ((Segment(block * width, edge), gap) for block in "▔▃▄")
    return (face, half) if size == MEDIUM else (above, face, below)


def _glyph(tile: Face, look: Look, size: Size) -> str:
    if tile.symbol == symbols.HIDDEN:
        if tile.mark in _MARKED:
            return _MARKED[tile.mark]
        if tile.percent in _PROVEN:
            return _PROVEN[tile.percent]
        if tile.percent is not None and size != SMALL:
            return f"{tile.percent}%"
        if look.palette is None and tile.percent is not None:
            return ("-+%" if look.ascii else "░▒▓")[_band(tile.percent)]
        if tile.triangle:
            return ("^v" if look.ascii else "▲▼")[tile.odd]
        if look.palette is None:
            return "[ ]" if size != SMALL else symbols.HIDDEN if look.ascii else "■"
    if look.palette is None or look.ascii:
        return " " if tile.symbol == symbols.ZERO else tile.symbol
    return _GLYPHS.get(tile.symbol, tile.symbol)


def _paint(tile: Face, palette: Palette) -> Paint:
    if tile.symbol == symbols.DETONATED:
        return palette.detonated
    if tile.symbol == symbols.WRONG_FLAG or tile.mark == "guess":
        return palette.guess
    if tile.mark == "safe":
        return palette.safe
    if tile.mark == "cleared":
        return palette.cleared
    if tile.mark == "held":
        return palette.dot, palette.open[tile.odd]
    if tile.cursor:
        return palette.cursor
    if tile.mark == "mine":
        return palette.danger
    if tile.mark == "clue":
        return palette.clue
    if tile.percent is not None:
        return _shade(tile.percent, tile.odd, palette)
    ground = (palette.open if tile.is_open else palette.hidden)[tile.odd]
    if tile.near and palette.near:
        ground = palette.near[tile.is_open]
    if tile.symbol in symbols.NUMBERS:
        return palette.numbers[symbols.NUMBERS.index(tile.symbol) % len(palette.numbers)], ground
    inks = {symbols.FLAG: palette.flag, symbols.MINE: palette.mine}
    return inks.get(tile.symbol, palette.dot), ground


def _shade(percent: int, odd: bool, palette: Palette) -> Paint:
    """The ground for a chance of a mine. Proved cells stand out, and the rest stay faint."""
    if percent in _PROVEN:
        return palette.danger if percent else palette.safe
    if palette.odds:
        return palette.odds[_band(percent)]
    tint = Color(*odds_colour(percent / 100))
    return "#000000", tint.blend(Color.parse(palette.hidden[odd]), 0.4).hex


def _band(percent: int) -> int:
    """Low, middling or high, as 0, 1 or 2."""
    return (percent >= 25) + (percent >= 50)
