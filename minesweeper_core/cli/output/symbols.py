"""What a cell looks like, in any mode."""

from ... import Cell, CellState

HIDDEN, FLAG, MINE, DETONATED, WRONG_FLAG, ZERO = "#", "F", "*", "@", "X", "."
LEGEND = f"{MINE} mine, {DETONATED} the mine that went off, {FLAG} flag, {WRONG_FLAG} wrong flag"


def symbol(cell: Cell) -> str:
    """A digit from 1 to 8, or one of the characters above."""
    if cell.state is CellState.REVEALED:
        return DETONATED if cell.mine else str(cell.adjacent or ZERO)
    if cell.state is CellState.FLAGGED:
        return WRONG_FLAG if cell.mine is False else FLAG
    return MINE if cell.mine else HIDDEN
