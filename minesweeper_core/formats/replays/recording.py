"""What every format holds: a board, what the mouse did, and what the program made of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from ...engine.layout import Layout
from .replay import GameEnd

CELL_PIXELS = 16
"""The side of a cell, where a file does not state it."""


class MouseCode(StrEnum):
    """What a button did. Moves are not kept, as every other event has its own position."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    TOGGLE_QUESTION_MARKS = "mt"
    # The values above are RAWVF's event codes. RAWVF has no codes for the events below.
    EARLY_FLAG = "early flag"
    SECOND_DOWN = "second button down"
    LEFT_CHANGES = "left changes"
    RIGHT_CHANGES = "right changes"
    MIDDLE_CHANGES = "middle changes"


MOVE = 1
"""The code of a mouse move, in every binary format."""

BUTTON_CODES = {
    2: MouseCode.LEFT_DOWN,
    3: MouseCode.LEFT_UP,
    4: MouseCode.RIGHT_DOWN,
    5: MouseCode.RIGHT_UP,
    6: MouseCode.MIDDLE_DOWN,
    7: MouseCode.MIDDLE_UP,
}
"""The codes that RMV and EVF share."""

_OTHER_RULES = "this game was played in {}, whose rules are not Minesweeper's"
CHEAT_REFUSAL = _OTHER_RULES.format("cheat mode")
MODE_REFUSALS = {2: CHEAT_REFUSAL} | dict.fromkeys(
    range(11, 17), _OTHER_RULES.format("a mode with recursive chords or flags")
)
"""Why a game mode cannot be played here, keyed by the mode's number in RMV and EVF."""

MouseEvent: TypeAlias = tuple[int, MouseCode, int, int]
"""Milliseconds, what happened, and x and y in pixels from the board's top left corner."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Recording:
    layout: Layout
    player: bytes | str
    encoding: str | None = None
    """The encoding of the player's name, if the file states it."""
    events: list[MouseEvent]
    cell_pixels: int = CELL_PIXELS
    question_marks: bool = False
    left_click_chords: bool = False
    refusal: str = ""
    """Why the game cannot be played here, though its board is sound."""
    stated_result: GameEnd | None = None
    stated_three_bv: int = 0
    """The 3BV that the file states, or 0."""
    seems_cut_off: bool = False
    """Events seem to be missing, which matters only if the rest leave the game unfinished."""
