"""Solving a puzzle, whoever made it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..engine.arguments import instance
from ..engine.errors import ContradictionError
from ..engine.geometry import Position
from ..engine.view import View
from ..solver.counting.clues import UnmetClueError
from ..solver.counting.reasoning import Reasoning
from .counting import Count, reasoning_of
from .puzzle import Puzzle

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

    Using the total of mines as the last step does not raise the level. Needing it earlier is
    `hard`.
    """


def solve(puzzle: Puzzle) -> Solution:
    """Count a puzzle's layouts, and grade it. Raises `TooComplexError` past the step budget."""
    known = reasoning_of(instance(puzzle, Puzzle, "puzzle"))
    hidden = known.undecided.copy()
    try:
        level = _settle(known)
        count = Count(known)
    except (ContradictionError, UnmetClueError):
        return Solution(0, frozenset(), frozenset(), None)
    layouts, (mines, safe) = count.layouts(), count.certain()
    safe += hidden - known.undecided - known.mines
    return Solution(
        layouts,
        frozenset(map(known.graph.position, known.mines.union(mines))),
        frozenset(map(known.graph.position, safe)),
        level if layouts == 1 else None,
    )


def as_view(puzzle: Puzzle) -> View:
    """The puzzle as a position of a game, for the solver or for a picture.

    A view has a total. If the puzzle gives none, it gets that of a typical layout that fits, and
    `ContradictionError` is raised if there is no such layout.
    """
    total = instance(puzzle, Puzzle, "puzzle").mines
    if total is None:
        known = reasoning_of(puzzle)
        try:
            known.settle(pairs=True)
            total = len(known.mines) + Count(known).usual_mines()
        except UnmetClueError as error:
            raise _contradiction(known.graph.position(error.args[0])) from None
    return View.from_text(str(puzzle).replace(".", "H"), total, tiling=puzzle.tiling)


def _contradiction(clue: Position) -> ContradictionError:
    error = ContradictionError(
        f"no layout fits: the clue at ({clue.x},{clue.y}) cannot be met; check it and those near it"
    )
    error.clue = clue
    return error


def _settle(known: Reasoning) -> Level:
    """Apply the rules, the simplest first, and give the level if just one layout fits."""
    if known.settle(pairs=False):
        return "easy"
    return "medium" if known.settle(pairs=True) else "hard"
