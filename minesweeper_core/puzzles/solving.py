"""Solving a puzzle, whoever made it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..engine.arguments import instance
from ..engine.errors import ContradictionError
from ..engine.geometry import Position
from ..engine.view import View
from .counting import Count
from .puzzle import Puzzle
from .reasoning import Reasoning

Level: TypeAlias = Literal["easy", "medium", "hard"]


@dataclass(frozen=True, slots=True)
class Solution:
    """What a puzzle's clues allow. If no layout fits, both sets are empty."""

    count: int
    """How many layouts fit: over every total, if the puzzle gives none."""
    mines: frozenset[Position]
    """The cells that are mines in all of them."""
    safe: frozenset[Position]
    """The hidden cells that are safe in all of them."""
    level: Level | None
    """`easy` for one clue at a time, `medium` for two, else `hard`. None unless `count` is 1.

    The total is free as the last step. Before that, it and the clues that it needs are a group.
    """


def solve(puzzle: Puzzle) -> Solution:
    """Count a puzzle's layouts, and grade it. Raises `TooComplexError` past the step budget."""
    known = Reasoning.of(instance(puzzle, Puzzle, "puzzle"))
    hidden = known.undecided.copy()
    try:
        level = _settle(known)
        count = Count(known)
    except ContradictionError:
        return Solution(0, frozenset(), frozenset(), None)
    layouts, (mines, safe) = count.layouts(), count.certain()
    return Solution(
        layouts,
        frozenset(map(known.position, known.mines.union(mines))),
        frozenset(map(known.position, (hidden - known.undecided - known.mines).union(safe))),
        level if layouts == 1 else None,
    )


def as_view(puzzle: Puzzle) -> View:
    """The puzzle as a position of a game, for the solver or for a picture.

    A view has a total. If the puzzle gives none, it gets that of a typical layout that fits, and
    `ContradictionError` is raised if there is no such layout.
    """
    total = instance(puzzle, Puzzle, "puzzle").mines
    if total is None:
        known = Reasoning.of(puzzle)
        known.settle(pairs=True)
        total = len(known.mines) + Count(known).usual_mines()
    return View.from_text(str(puzzle).replace(".", "H"), total)


def _settle(known: Reasoning) -> Level:
    """Apply the rules, the simplest first, and give the level if just one layout fits."""
    if known.settle(pairs=False):
        return "easy"
    return "medium" if known.settle(pairs=True) else "hard"
