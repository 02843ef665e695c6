"""Moving the mines so that a forced guess never loses."""

from contextlib import suppress
from random import Random

from ...engine.actions import Action, Chord, Reveal
from ...engine.arguments import instance
from ...engine.errors import TooComplexError
from ...engine.game import Game
from ...engine.geometry import Position
from ...engine.outcome import Outcome
from ...engine.states import CellState, Status
from ..counting.analysis import Analysis
from ..counting.budget import Budget
from ..counting.clues import ClueGrid
from ..counting.exact_count import ExactCount, count_layouts
from .forced import needless_guesses


def forgive(game: Game, action: Action, rng: Random, *, strict: bool = False) -> Outcome:
    """Apply an action. First, if it is a forced guess on a mine, move the mines from under it.

    The new layout is drawn evenly from those that fit and leave the cell safe. With `strict`, a
    needless guess gets a mine in the same way. A chord is forgiven if all its guesses are forced,
    and a position that is too complex to count is played as it lies.
    """
    instance(rng, Random, "rng")
    if instance(game, Game, "game").status is Status.IN_PROGRESS:
        with suppress(TooComplexError):
            if count := _layouts_to_draw_from(game, cells_opened_by(game, action), strict):
                game.rearrange(Analysis(count).sample(rng))
    return game.apply(action)


def _layouts_to_draw_from(game: Game, targets: list[Position], strict: bool) -> ExactCount | None:
    """The counted layouts that `forgive` may swap in; None if the mines stay where they are."""
    assert game.layout
    loses = any(game.layout.is_mine(x, y) for x, y in targets)
    if not (loses or (strict and targets)):
        return None
    grid, budget = ClueGrid(game.view()), Budget()
    count = count_layouts(grid, budget)
    cells = [grid.index(x, y) for x, y in targets]
    guesses = [cell for cell in cells if not count.is_proved(cell)]
    if not guesses or any(count.is_proved(cell) and count.risk(cell) for cell in cells):
        return None
    needless = needless_guesses(count, guesses, budget)
    if loses:
        return None if needless else count.supposing(budget, safe=guesses)
    return count.supposing(budget, mines=needless[:1]) if needless else None


def cells_opened_by(game: Game, action: Action) -> list[Position]:
    """The cells that an action would open before any cascade: none, for a wasted click."""
    if not isinstance(action, Reveal | Chord):
        return []
    x, y = action.x, action.y
    cell = game.cell(x, y)
    if isinstance(action, Reveal):
        return [Position(x, y)] if cell.state is CellState.HIDDEN else []
    around = {near: game.cell(*near).state for near in game.spec.neighbours(x, y)}
    if list(around.values()).count(CellState.FLAGGED) != cell.adjacent:
        return []
    return [near for near, state in around.items() if state is CellState.HIDDEN]
