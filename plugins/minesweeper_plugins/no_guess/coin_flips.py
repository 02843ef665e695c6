"""The two commonest ways for a board to be unfair, which cost far less to spot than to solve."""

from minesweeper_core.solver import Checker


def has_coin_flip(checker: Checker, mines: int) -> bool:
    """Whether some mines could swap with the safe cells beside them, and change no other number.

    Then no clue ever tells the two layouts apart, unless the first click is one of those cells.
    """
    row, safe = checker.stride, checker.board ^ mines
    # Two cells side by side, and no safe cell in the line of three at either end.
    for along, across in ((1, row), (row, 1)):
        lines = safe | safe << across | safe >> across
        pairs = mines & safe >> along | safe & mines >> along
        if pairs & ~(lines << along | lines >> 2 * along):
            return True
    # A square of four, mined on one diagonal, and no safe cell off any of its corners.
    squares = mines & mines >> row + 1 & safe >> 1 & safe >> row
    squares |= safe & safe >> row + 1 & mines >> 1 & mines >> row
    corners = safe << row + 1 | safe << row - 2 | safe >> 2 * row - 1 | safe >> 2 * row + 2
    return bool(squares & ~corners)
