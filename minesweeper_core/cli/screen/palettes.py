"""The colours of the board, for each depth of colour that a terminal may have."""

from dataclasses import dataclass, replace
from typing import TypeAlias

Paint: TypeAlias = tuple[str, str]
"""An ink, and the ground behind it."""


@dataclass(frozen=True, slots=True, eq=False)
class Palette:
    """The colours of a board.

    `hidden` and `open` are each two backgrounds that alternate like a chessboard, so that small
    cells need no grid lines.
    """

    hidden: tuple[str, str]
    open: tuple[str, str]
    numbers: tuple[str, ...]
    dot: str
    flag: str
    mine: str
    cursor: Paint
    clue: Paint
    safe: Paint = ("#000000", "#3ddc84")
    guess: Paint = ("#000000", "#ffab5e")
    danger: Paint = ("#000000", "#ff8f85")
    detonated: Paint = ("#ffffff", "#e01b24")
    cleared: Paint = ("#ffffff", "#1a7f45")
    near: tuple[str, str] | None = None
    """The grounds of the cursor's hidden and open neighbours. Without these they are underlined."""
    odds: tuple[Paint, ...] = ()
    """Colours for low to high risk, where there are too few colours for a gradient."""


# The numbers have their classic colours, adjusted to be legible on each palette's backgrounds.
_DARK = Palette(
    hidden=("#5b6b87", "#515f79"),
    open=("#1f242d", "#262c36"),
    numbers=(
        *("#6cb2ff", "#6fd67f", "#ff7b72", "#bf9bff"),
        *("#ffab5e", "#4fd8d8", "#ffffff", "#b4b9c2"),
    ),
    dot="#a3b0c7",
    flag="#ffe066",
    mine="#ffffff",
    cursor=("#000000", "#f2f4f8"),
    clue=("#ffffff", "#7a5f00"),
    near=("#2f7f86", "#123c44"),
)
_LIGHT = Palette(
    hidden=("#a9b8d0", "#9cadc8"),
    open=("#fcfcfa", "#eeeeea"),
    numbers=(
        *("#1549e0", "#146c1c", "#c4161c", "#14146e"),
        *("#7a1414", "#006b6b", "#000000", "#5c5c5c"),
    ),
    dot="#66758f",
    flag="#8f0000",
    mine="#000000",
    cursor=("#ffffff", "#1d2433"),
    clue=("#000000", "#ffe98a"),
    near=("#7cc9c4", "#d3f5ee"),
)

# For 256-colour terminals, where rounding the full palettes would make different colours alike.
_DARK_256 = replace(
    _DARK, hidden=("#5f5f87", "#5f5faf"), open=("#262626", "#303030"), near=("#008787", "#00005f")
)
_LIGHT_256 = replace(
    _LIGHT,
    hidden=("#afafd7", "#87afd7"),
    open=("#ffffff", "#eeeeee"),
    near=("#5fd7d7", "#d7ffff"),
    numbers=(
        *("#005fd7", "#005f00", "#af0000", "#00005f"),
        *("#870087", "#005f5f", "#000000", "#585858"),
    ),
)

# An eight-colour terminal shows bright backgrounds as plain, so brightness carries no meaning.
_DARK_16 = Palette(
    hidden=("blue", "bright_blue"),
    open=("black", "black"),
    numbers=(
        *("bright_cyan", "bright_green", "bright_red", "bright_magenta"),
        *("bright_yellow", "bright_cyan", "bright_white", "white"),
    ),
    dot="bright_white",
    flag="bright_yellow",
    mine="bright_white",
    cursor=("black", "white"),
    clue=("black", "bright_yellow"),
    safe=("black", "green"),
    guess=("black", "yellow"),
    danger=("bright_white", "magenta"),
    detonated=("bright_white", "red"),
    cleared=("black", "green"),
    odds=(("black", "cyan"), ("black", "yellow"), ("bright_white", "red")),
)
_LIGHT_16 = replace(
    _DARK_16,
    open=("bright_white", "bright_white"),
    numbers=("blue", "black", "red", "magenta", "red", "blue", "black", "black"),
    cursor=("bright_white", "black"),
)


def palette_for(color_system: str | None, *, dark: bool) -> Palette:
    """`color_system` is Rich's name for what the terminal can show."""
    by_depth = {"truecolor": (_LIGHT, _DARK), "256": (_LIGHT_256, _DARK_256)}
    return by_depth.get(color_system or "", (_LIGHT_16, _DARK_16))[dark]
