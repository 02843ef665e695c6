"""The guess that is likeliest to win the game, which is not always the least risky."""

from dataclasses import dataclass

from ..engine.errors import TooComplexError
from ..engine.geometry import Position
from ..engine.view import View
from . import endgame
from .clues import ClueGrid
from .counting import Budget
from .survey import survey_of


@dataclass(frozen=True, slots=True)
class Guess:
    position: Position
    risk: float
    win_chance: float | None = None
    searched: bool = True


def best_guess(view: View) -> Guess | None:
    grid = ClueGrid(view)
    if grid.is_lost or grid.is_cleared:
        return None
    if grid.is_untouched:
        return Guess(Position(0, 0), 0.0)
    survey = survey_of(grid, Budget())
    if safe := survey.safe():
        return Guess(grid.position(min(safe)), 0.0)
    if survey.census.interior < 40 and survey.census.layout_count() <= 1000:
        try:
            region = endgame.Region(survey.census, survey.interior())
            cell, wins, layouts = endgame.solve(survey, region, Budget(300_000))
            return Guess(grid.position(cell), survey.risk(cell), wins / layouts)
        except TooComplexError:
            pass
    cell = survey.least_risky()
    return Guess(grid.position(cell), survey.risk(cell), searched=False)
