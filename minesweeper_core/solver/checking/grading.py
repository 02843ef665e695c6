"""How hard a board is to solve."""

from enum import StrEnum, auto

from ...engine.arguments import instance
from ...engine.geometry import check_position
from ...engine.grid import window_counts
from ...engine.layout import Layout
from ...engine.view import HIDDEN, View
from ..counting.analysis import analyze
from .sections import Sections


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
    spec = instance(layout, Layout, "layout").spec
    start = check_position(spec, start, "the start")
    if layout.is_mine(*start):
        return Grade.GUESS
    sections = Sections(layout, start)
    if sections.settle(pairs=False):
        return Grade.EASY
    if sections.settle(pairs=True):
        return Grade.MEDIUM
    mines = int.from_bytes(bytes(layout))
    numbers = int.from_bytes(window_counts(bytes(layout), spec.width))
    while True:
        covered = int.from_bytes(sections.hidden) | mines
        shown = (numbers & ~(covered * 255)) | covered * HIDDEN
        safe = analyze(View(spec, shown.to_bytes(spec.width * spec.height))).safe
        if not safe:
            return Grade.GUESS
        for x, y in safe:
            sections.hidden[y * spec.width + x] = 0
        if sections.settle(pairs=True):
            return Grade.HARD


def is_solvable(layout: Layout, start: tuple[int, int]) -> bool:
    """Whether logic alone clears the board from `start`."""
    return grade(layout, start) is not Grade.GUESS
