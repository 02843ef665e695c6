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


def whole_percent(chance: float) -> int:
    """Rounded, but never to 0 or 100, which mean proved."""
    percent = round(100 * chance)
    return percent if chance in (0, 1) else min(max(percent, 1), 99)


def percent(chance: float) -> str:
    """A chance as text: 0% and 100% are kept for what is proved."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{whole_percent(chance)}%"
