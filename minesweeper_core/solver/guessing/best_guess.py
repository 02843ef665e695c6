"""The guess that is likeliest to win the game, which is not always the least risky."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...engine.errors import TooComplexError
from ...engine.geometry import Position
from ...engine.view import View
from ..counting.budget import Budget
from ..counting.clues import ClueGrid
from ..counting.exact_count import ExactCount, count_layouts
from .endgame import sealed_regions, solve
from .fifty_fifties import FiftyFifties
from .lookahead import best_scoring

_ENDGAME_STEPS, _SCORING_STEPS = 500_000, 800_000


@dataclass(frozen=True, slots=True)
class Guess:
    position: Position
    """The cell to open. It is a flagged one only if no unflagged cell is as good."""
    risk: float
    """The chance of a mine there."""
    win_chance: float | None = None
    """The chance to win with perfect play, if the endgame was solved exactly."""
    searched: bool = True
    """False if every search ran out of steps, so that the cell is merely the least risky."""


class Reason(Enum):
    SAFE = auto()
    ENDGAME = auto()  # The rest of the game is solved.
    SEALED = auto()  # A region that nothing else can help is solved.
    FIFTY_FIFTY = auto()
    SCORE = auto()
    UNSEARCHED = auto()


class Choice(NamedTuple):
    cell: int
    reason: Reason
    win_chance: float | None = None


def best_guess(view: View) -> Guess | None:
    """The cell to open next: a safe one if there is any. None once the game is over.

    Raises as `analyze` does.
    """
    grid = ClueGrid(view)
    if grid.is_lost:
        return None
    if grid.is_untouched:
        return Guess(grid.position(min(grid.graph.corners(), key=grid.flags_last)), 0.0)
    count = count_layouts(grid, Budget())
    if grid.is_cleared:
        return None
    cell, reason, win_chance = choose(count)
    searched = reason is not Reason.UNSEARCHED
    return Guess(grid.position(cell), count.risk(cell), win_chance, searched)


def choose(count: ExactCount) -> Choice:
    """The cell to open next, and the method that chose it.

    Exact methods are tried first. If a method uses up its budget, the next one is tried.
    """
    safe = sorted(count.safe, key=count.grid.flags_last)
    with suppress(TooComplexError):
        # Without the proven mines, groups are smaller and more of them are sealed.
        if mines := set(count.proved(mine=True)):
            count = count.supposing(Budget(_SCORING_STEPS), mines=mines) or count
        if solved := solve(count, count.totals, Budget(_ENDGAME_STEPS), safe):
            cell, win_chance = solved
            return Choice(safe[0] if safe else cell, Reason.ENDGAME, win_chance)
    if safe:
        return Choice(safe[0], Reason.SAFE)
    with suppress(TooComplexError):
        budget = Budget(_ENDGAME_STEPS // 4)
        for region in sealed_regions(count, budget):
            if solved := solve(count, region, budget):
                return Choice(solved[0], Reason.SEALED)
    with suppress(TooComplexError):
        return _look_ahead(count, Budget(_SCORING_STEPS))
    return Choice(count.least_risky(), Reason.UNSEARCHED)


def _look_ahead(count: ExactCount, budget: Budget) -> Choice:
    fifty_fifties = FiftyFifties(count, budget)
    if (cell := fifty_fifties.unavoidable()) is not None:
        return Choice(cell, Reason.FIFTY_FIFTY)
    cell = best_scoring(count, fifty_fifties, budget)
    return Choice(count.least_risky() if cell is None else cell, Reason.SCORE)
