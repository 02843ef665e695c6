"""The figures of a board, as every command reports them."""

from dataclasses import asdict
from typing import Any

from ... import Spec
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


def spec_record(spec: Spec) -> dict[str, Any]:
    """The size and the mines, and the tiling unless it is `square`."""
    return asdict(spec) | ({} if spec.tiling.name == "square" else {"tiling": spec.tiling.name})


def caption(figures: dict[str, Any]) -> str:
    """The figures in a few words, to label a picture."""
    grade = f", {figures['grade']}" if figures["grade"] else ""
    return f"3BV {figures['three_bv']}{grade}"
