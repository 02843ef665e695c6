"""How each cell is painted: two columns of one row, which is nearly square."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from ..output import symbols
from ..output.odds_colours import odds_colour

Mark: TypeAlias = Literal["target", "clue"] | None

SHADES = 20
"""Chances are painted in this many steps, of which 0 and `SHADES` mean proven."""


@dataclass(frozen=True, slots=True)
class Palette:
    """Pairs of grounds alternate like a chessboard, so that cells need no lines between them."""

    hidden: tuple[str, str]
    open: tuple[str, str]
    numbers: tuple[str, ...]
    ink: str
    flag: str
    cursor: str
    clue: str
    dot: str
    """Tells hidden cells apart on a terminal with too few colours for the chessboard."""

    def ink_for(self, face: str) -> str:
        if face.isdigit():
            return self.numbers[int(face) - 1]
        return {symbols.FLAG: self.flag, symbols.HIDDEN: self.dot}.get(face, self.ink)


# Blue, green, red, navy, maroon, teal, black and grey, each moved to read on its ground.
DARK = Palette(
    hidden=("#5b6b87", "#515f79"),
    open=("#1b1f27", "#21262f"),
    numbers=(
        "#6cb2ff",
        "#6fd67f",
        "#ff7b72",
        "#bf9bff",
        "#ffab5e",
        "#4fd8d8",
        "#ffffff",
        "#b4b9c2",
    ),
    ink="#ffffff",
    flag="#ffe066",
    cursor="#f2f4f8",
    clue="#594600",
    dot="#a3b0c7",
)
LIGHT = Palette(
    hidden=("#a9b8d0", "#9cadc8"),
    open=("#fcfcfa", "#eeeeea"),
    numbers=(
        "#1549e0",
        "#146c1c",
        "#c4161c",
        "#14146e",
        "#7a1414",
        "#006b6b",
        "#000000",
        "#5c5c5c",
    ),
    ink="#000000",
    flag="#8f0000",
    cursor="#1d2433",
    clue="#ffe98a",
    dot="#66758f",
)

_GLYPHS = {
    symbols.ZERO: " ",
    symbols.HIDDEN: "·",
    symbols.FLAG: "⚑",
    symbols.MINE: "●",
    symbols.DETONATED: "●",
}
_PLAIN_GLYPHS = {symbols.ZERO: " ", symbols.HIDDEN: "■"}
_PROVEN = {0: "o", SHADES: "!"}
_BLACK = "#000000"
_ALERTS = {symbols.DETONATED: ("#ffffff", "#e01b24"), symbols.WRONG_FLAG: (_BLACK, "#ffab5e")}


@lru_cache(maxsize=4096)
def tile(
    palette: Palette | None, face: str, odd: int, shade: int | None, mark: Mark, cursor: bool
) -> Segment:
    """One cell. Without a palette, shapes say all that colours would."""
    if palette is None:
        return _plain_tile(face, shade, mark, cursor)
    glyph = _GLYPHS.get(face, face)
    if shade is not None and face == symbols.HIDDEN:
        glyph = _PROVEN.get(shade, glyph)
    if face in _ALERTS:
        ink, ground = _ALERTS[face]
    elif mark == "target":
        ink, ground, glyph = _BLACK, "#3ddc84", "?" if face == symbols.HIDDEN else glyph
    elif cursor:  # Its ground belongs to the other theme, and so do the inks that read on it.
        ink, ground = (LIGHT if palette is DARK else DARK).ink_for(face), palette.cursor
    elif shade is not None:
        # What is proven stands out, and the rest lets the chessboard show through.
        tint = Color(*odds_colour(shade / SHADES))
        ink = _BLACK
        ground = tint.blend(Color.parse(palette.hidden[odd]), 0 if shade in _PROVEN else 0.45).hex
    else:
        grounds = palette.open if face.isdigit() or face == symbols.ZERO else palette.hidden
        ink, ground = palette.ink_for(face), palette.clue if mark else grounds[odd]
    # Some terminals show bold black as grey.
    bold = ink != _BLACK and face != symbols.HIDDEN
    return Segment(f"{glyph} ", Style(color=ink, bgcolor=ground, bold=bold))


def _plain_tile(face: str, shade: int | None, mark: Mark, cursor: bool) -> Segment:
    glyph = _PLAIN_GLYPHS.get(face, face)
    if shade is not None and face == symbols.HIDDEN:
        glyph = _PROVEN.get(shade) or "░▒▓"[3 * shade // SHADES]
    beside = {"target": "<", "clue": "'", None: " "}[mark]
    return Segment(
        glyph + beside,
        Style(reverse=cursor, underline=mark is not None, bold=face != symbols.HIDDEN),
    )
