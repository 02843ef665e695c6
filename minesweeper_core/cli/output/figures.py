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


def caption(figures: dict[str, Any]) -> str:
    """The figures in a few words, to label a picture."""
    grade = f", {figures['grade']}" if figures["grade"] else ""
    return f"3BV {figures['three_bv']}{grade}"
