"""The figures of a board, as every command reports them."""

from typing import Any

from ...formats import BoardFile
from ...solver import grade, openings, three_bv


def figures(board: BoardFile) -> dict[str, Any]:
    """3BV, openings, and the grade, which is None without a start cell."""
    layout, start = board.layout, board.start
    return {
        "three_bv": three_bv(layout),
        "openings": openings(layout),
        "grade": None if start is None else grade(layout, start),
    }
