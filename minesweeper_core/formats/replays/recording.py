"""What every format holds: a board, what the mouse did, and what the program made of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from ...engine.layout import Layout
from .replay import Result

CELL_PIXELS = 16
"""The side of a cell, where a file does not state it."""


class Mouse(StrEnum):
    """What a button did. Moves are not kept, as every other event has its own position."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    TOGGLE_QUESTION_MARKS = "mt"
    # Those above have their RAWVF codes. RAWVF lacks these.
    EARLY_FLAG = "early flag"
    SECOND_DOWN = "second button down"
    LEFT_CHANGES = "left changes"
    RIGHT_CHANGES = "right changes"
    MIDDLE_CHANGES = "middle changes"


MOVE = 1
"""The code of a mouse move, in every binary format."""

BUTTON_CODES = {
    2: Mouse.LEFT_DOWN,
    3: Mouse.LEFT_UP,
    4: Mouse.RIGHT_DOWN,
    5: Mouse.RIGHT_UP,
    6: Mouse.MIDDLE_DOWN,
    7: Mouse.MIDDLE_UP,
}
"""The codes that RMV and EVF share."""

Event: TypeAlias = tuple[int, Mouse, int, int]
"""Milliseconds, what happened, and x and y in pixels from the board's top left corner."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Recording:
    layout: Layout
    player: str
    events: list[Event]
    cell_pixels: int = CELL_PIXELS
    question_marks: bool = False
    left_click_chords: bool = False
    refusal: str = ""
    """Why the game cannot be played here, though its board is sound."""
    stated_result: Result | None = None
    stated_three_bv: int = 0
    """0 if the file has none."""
    breaks_off: bool = False
    """Events seem to be missing, which matters only if the rest leave the game unfinished."""


def other_rules(mode: str) -> str:
    return f"this game was played in {mode}, whose rules are not Minesweeper's"
