"""How each cell is painted: two columns of one row, which is nearly square."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from rich.segment import Segment
from rich.style import Style

from .. import faces
from ..heat import heat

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
)

_GLYPHS = {
    faces.ZERO: " ",
    faces.HIDDEN: " ",
    faces.FLAG: "⚑",
    faces.MINE: "●",
    faces.DETONATED: "●",
}
_PLAIN_GLYPHS = {faces.ZERO: " ", faces.HIDDEN: "■"}
_OPEN_FACES = "12345678" + faces.ZERO


@lru_cache(maxsize=4096)
def tile(
    palette: Palette | None, face: str, odd: int, shade: int | None, mark: Mark, cursor: bool
) -> Segment:
    """One cell. Without a palette, shapes say all that colours would."""
    if palette is None:
        return _plain_tile(face, shade, mark, cursor)
    glyph, ink = _GLYPHS.get(face, face), palette.ink
    ground = (palette.open if face in _OPEN_FACES else palette.hidden)[odd]
    if face.isdigit():
        ink = palette.numbers[int(face) - 1]
    elif face == faces.FLAG:
        ink = palette.flag
    elif face == faces.DETONATED:
        ink, ground = "#ffffff", "#e01b24"
    elif face == faces.WRONG_FLAG:
        ink, ground = "#000000", "#ffab5e"
    if shade is not None:
        ink, ground = "#000000", "#{:02x}{:02x}{:02x}".format(*heat(shade / SHADES))
        if face == faces.HIDDEN:
            glyph = {0: "o", SHADES: "!"}.get(shade, " ")
    if mark == "clue":
        ground = palette.clue
    elif mark == "target":
        ink, ground, glyph = "#000000", "#3ddc84", glyph.strip() or "?"
    if cursor and face != faces.DETONATED and mark != "target":
        # The cursor's ground belongs to the other theme, and so do the inks that read on it.
        other = LIGHT if palette is DARK else DARK
        ink = (
            other.numbers[int(face) - 1]
            if face.isdigit()
            else other.flag
            if face == faces.FLAG
            else other.ink
        )
        ground = palette.cursor
        if face == faces.HIDDEN:
            glyph = glyph.strip() or "■"
    return Segment(f"{glyph} ", Style(color=ink, bgcolor=ground, bold=True))


def _plain_tile(face: str, shade: int | None, mark: Mark, cursor: bool) -> Segment:
    glyph = _PLAIN_GLYPHS.get(face, face)
    if shade is not None and face == faces.HIDDEN:
        glyph = {0: "o", SHADES: "!"}.get(shade) or "░▒▓"[3 * shade // SHADES]
    beside = {"target": "<", "clue": "'", None: " "}[mark]
    return Segment(
        glyph + beside, Style(reverse=cursor, underline=mark is not None, bold=face != faces.HIDDEN)
    )
