"""What each cell looks like. Every state has a shape of its own, so none rests on colour."""

from functools import cache
from typing import NamedTuple

from . import lettering

SIZE = 24
INK = "#1b1f24"

_NUMBER_COLOURS = ("#0000ff", "#007b00", "#e00000", "#00007b", "#7b0000", "#007b7b", "#000", "#666")
_HIDDEN, _PROVED_SAFE = "#b4bcc8", "#a5dcf5"
# The shade darkens steadily from no risk to full risk, so it keeps its order in grey.
_LEAST_RISK, _MOST_RISK = (255, 240, 170), (232, 104, 52)


class Tile(NamedTuple):
    """A drawing of one cell. One name is always one drawing, so ids never clash on a web page."""

    name: str
    svg: str


def _open(colour: str = "#f7f7f4", border: str = "#d2d4d6") -> str:
    return (
        f'<rect width="24" height="24" fill="{border}"/>'
        f'<rect x=".5" y=".5" width="23" height="23" fill="{colour}"/>'
    )


def _raised(colour: str = _HIDDEN) -> str:
    return (
        f'<rect width="24" height="24" fill="{colour}"/>'
        '<path d="M0 0H24L22 2H2V22L0 24Z" fill="#fff" opacity=".55"/>'
        '<path d="M24 24H0L2 22H22V2L24 0Z" opacity=".3"/>'
    )


def _line(path: str, colour: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _centred(text: str, height: float, colour: str, weight: float) -> str:
    left, top = (SIZE - lettering.length(text, height)) / 2, (SIZE - height) / 2
    return lettering.write(text, left, top, height, colour, weight)


def _mine(colour: str, glint: str) -> str:
    return (
        _line("M12 4.5V19.5M4.5 12H19.5M6.8 6.8L17.2 17.2M17.2 6.8L6.8 17.2", colour, 1.6)
        + f'<circle cx="12" cy="12" r="5.4" fill="{colour}"/>'
        + f'<circle cx="10.2" cy="10.2" r="1.3" fill="{glint}"/>'
    )


def _number(count: int) -> Tile:
    digit = _centred(str(count), 12.5, _NUMBER_COLOURS[count - 1], 1.6) if count else ""
    return Tile(f"open-{count}", _open() + digit)


def _shade(percent: int) -> str:
    mixed = (a + (b - a) * percent // 100 for a, b in zip(_LEAST_RISK, _MOST_RISK, strict=True))
    return f"#{bytes(mixed).hex()}"


@cache
def chance(percent: int) -> Tile:
    """A hidden cell with its chance of a mine: a tick at 0, and a mine at 100."""
    if percent == 0:
        return Tile("chance-0", _raised(_PROVED_SAFE) + _line("M7 12.5L10.5 16L17 8", INK, 2))
    face = _mine(INK, _shade(100)) if percent == 100 else _centred(f"{percent}%", 8, INK, 1.1)
    return Tile(f"chance-{percent}", _raised(_shade(percent)) + face)


_PENNANT = '<path d="M8 4V14L19.5 9Z" fill="#d00000"/>' + _line("M8 4.5V19.5", INK, 1.8)
_CROSS = "M5 5L19 19M19 5L5 19"

NUMBERS = tuple(map(_number, range(9)))
HIDDEN = Tile("hidden", _raised())
FLAG = Tile("flag", _raised() + _PENNANT)
WRONG_FLAG = Tile("wrong-flag", _raised("#fff") + _PENNANT + _line(_CROSS, INK, 1.6))
MINE = Tile("mine", _open("#dfe2e6") + _mine(INK, "#fff"))
DETONATED = Tile("detonated", _open("#c00000") + _mine("#fff", "#c00000"))

BY_CODE = (*NUMBERS, HIDDEN, FLAG, DETONATED)
"""The tile for each byte of `bytes(view)`."""

# A puzzle's cells, which are white to be written on.
PAPER = Tile("paper", _open("#fff", INK))
PAPER_NUMBERS = tuple(
    Tile(f"paper-{count}", PAPER.svg + _centred(str(count), 12.5, INK, 1.2)) for count in range(9)
)
PAPER_MINE = Tile("paper-mine", PAPER.svg + _mine(INK, "#fff"))
PAPER_SAFE = Tile("paper-safe", PAPER.svg + f'<circle cx="12" cy="12" r="1.4" fill="{INK}"/>')

# Marks, which lie over a tile.
START = Tile(
    "start",
    '<circle cx="12" cy="12" r="10" fill="#ffd21f" fill-opacity=".3" '
    f'stroke="{INK}" stroke-width="1.6"/>',
)
HINT = Tile("hint", _line("M1.5 1.5H22.5V22.5H1.5Z", "#5b16b0", 3))
CLUE = Tile("clue", _line("M2 7V2H7M17 2H22V7M22 17V22H17M7 22H2V17", "#5b16b0", 1.6))
