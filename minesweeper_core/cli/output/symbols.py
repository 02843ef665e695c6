"""What a cell looks like, in any mode."""

from ... import Cell, CellState, Status
from ...formats.looks import look_at_the_end

HIDDEN, FLAG, MINE, DETONATED, WRONG_FLAG, ZERO = "#", "F", "*", "@", "X", "."
NUMBERS = "123456789ABCDE"
LEGEND = f"{MINE} mine, {DETONATED} the mine that went off, {FLAG} flag, {WRONG_FLAG} wrong flag"


def number(count: int) -> str:
    """1 to 9, `A` to `E` for 10 to 14, or `ZERO`."""
    return NUMBERS[count - 1] if count else ZERO


def symbol(cell: Cell, status: Status = Status.IN_PROGRESS) -> str:
    """A `number`, or one of the characters above."""
    if look := look_at_the_end(status, cell):
        return {"flag": FLAG, "mine": MINE, "wrong_flag": WRONG_FLAG}[look]
    if cell.state is CellState.REVEALED:
        return DETONATED if cell.mine else number(cell.adjacent or 0)
    return FLAG if cell.state is CellState.FLAGGED else HIDDEN
