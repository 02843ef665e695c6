"""How hard a board is to solve."""

from enum import StrEnum, auto

from ..engine.grid import window_counts
from ..engine.layout import Layout
from ..engine.view import HIDDEN, View
from .analysis import analyze
from .checker import Checker


class Grade(StrEnum):
    """The hardest reasoning that a board calls for."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    GUESS = auto()


def grade(layout: Layout, start: tuple[int, int]) -> Grade:
    """Grade a board opened at `start`. A start on a mine is `guess`.

    What can be proved only grows as cells open, so the order of the moves does not matter.
    """
    if layout.is_mine(*start):
        return Grade.GUESS
    checker = Checker(layout.width, layout.height)
    mines = checker.bits(layout)
    hidden = checker.undecided(mines, checker.board ^ checker.bits([start]), pairs=False)
    if not hidden:
        return Grade.EASY
    hidden = checker.undecided(mines, hidden)
    if not hidden:
        return Grade.MEDIUM
    numbers = int.from_bytes(window_counts(bytes(layout), layout.width))
    while hidden:
        covered = int.from_bytes(bytes(checker.layout(hidden | mines)))
        shown = (numbers & ~(covered * 255)) | covered * HIDDEN
        safe = analyze(View(layout.spec, shown.to_bytes(layout.width * layout.height))).safe
        if not safe:
            return Grade.GUESS
        hidden = checker.undecided(mines, hidden & ~checker.bits(safe))
    return Grade.HARD


def is_solvable(layout: Layout, start: tuple[int, int]) -> bool:
    """Whether logic alone clears the board from `start`."""
    return grade(layout, start) is not Grade.GUESS
