"""The byte that a board keeps for each cell: a count in the low four bits, and these above it.

So a cell that may be opened safely is below `MINE`, and one that a flood spreads from is 0.
"""

from . import view
from .states import Cell

COUNT = 15
MINE = 16
FLAG = 32
OPEN = 64
BORDER = 128


def _shown(code: int) -> int:
    if code & OPEN:
        return view.DETONATED if code & MINE else min(code & COUNT, 8)
    return view.FLAGGED if code & FLAG else view.HIDDEN


# Tables by code. Those of bytes serve `translate`, which maps a whole slice at once.
SHOWN = bytes(_shown(code) for code in range(256))
OPENED = bytes(code | OPEN if code < MINE else code for code in range(256))
WITHOUT_MINES = bytes(code & (FLAG | BORDER) for code in range(256))
OPENABLE = bytes(OPEN if code < MINE else 0 for code in range(256))
IS_ZERO = bytes(code == 0 for code in range(256))
KNOWN = tuple(view.CELLS[shown] for shown in SHOWN)
TRUTH = tuple(Cell(c.state, c.adjacent, bool(code & MINE)) for code, c in enumerate(KNOWN))
