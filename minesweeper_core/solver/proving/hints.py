"""The next move, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.actions import Reveal, Unflag
from ...engine.errors import TooComplexError
from ...engine.geometry import Position
from ...engine.view import View
from ..counting.budget import Budget
from ..counting.clues import ClueGrid
from ..counting.survey import Survey, survey_of
from ..counting.sweeps import Sweep
from ..guessing.best_guess import Choice, Reason, choose
from .proofs import Prover, Step, clues_of
from .wording import explain, explain_guess

# Enough to count nearly any played position, and little enough not to hold up an easy move.
_QUICK_STEPS = 100_000


@dataclass(frozen=True, slots=True)
class Hint:
    action: Reveal | Unflag
    """`Unflag` if a flag is in the way."""
    position: Position
    risk: float
    """The chance of a mine there: 0 unless a guess is forced."""
    clues: tuple[Position, ...]
    """The numbers that the proof rests on, in row order."""
    text: str
    mines: tuple[Position, ...] = ()
    """The mines that the proof finds on its way, flagged or not, in row order."""


def hint(view: View, *, lookahead: bool = False) -> Hint | None:
    """The safe cell that is simplest to prove, or else the least risky. None once a game is over.

    With `lookahead`, a forced guess is `best_guess`'s, which takes longer and wins more often.
    Raises `TooComplexError` only if no local proof exists and the position cannot be counted.
    """
    grid = ClueGrid(view)
    if grid.is_lost:
        return None
    if grid.is_untouched:
        centre = grid.index(grid.spec.width // 2, grid.spec.height // 2)
        return _hint(grid, centre, f"the first reveal never loses, so {grid.name(centre)} is safe")
    survey = _quick_survey(grid)
    if grid.is_cleared:
        return None

    prover = Prover(grid)
    proof = prover.locally() or prover.by_group(Budget())
    if not proof:
        survey = survey or survey_of(grid, Budget())
        if not (safe := survey.safe()):
            return _guess(survey, lookahead)
        proof = prover.by_count(safe)

    cell, text = proof[-1].cell, explain(grid, proof)
    if grid.is_flagged(cell):
        text += " and its flag is wrong"
    elif survey and (wrong := survey.wrong_flags()):
        text += f"; also, the flag at {grid.name(min(wrong, key=grid.position))} is wrong"
    return _hint(grid, cell, text, proof=proof)


def _quick_survey(grid: ClueGrid) -> Survey | None:
    """A count finds contradictions and wrong flags, but an easy move need not wait for one."""
    if len(grid.codes) > _QUICK_STEPS and not grid.has_flags:
        Sweep(grid).check()
        return None
    try:
        return survey_of(grid, Budget(_QUICK_STEPS))
    except TooComplexError:
        return None


def _guess(survey: Survey, lookahead: bool) -> Hint:
    safest = survey.least_risky()
    choice = choose(survey) if lookahead else Choice(safest, Reason.UNSEARCHED)
    text = explain_guess(survey, choice, safest)
    return _hint(survey.grid, choice.cell, text, risk=survey.risk(choice.cell))


def _hint(
    grid: ClueGrid, cell: int, text: str, *, risk: float = 0.0, proof: Sequence[Step] = ()
) -> Hint:
    position = grid.position(cell)
    action = Unflag(*position) if grid.is_flagged(cell) else Reveal(*position)
    clues = map(grid.position, sorted(clues_of(proof)))
    mines = map(grid.position, sorted(step.cell for step in proof[:-1]))
    return Hint(action, position, risk, tuple(clues), text, tuple(mines))
