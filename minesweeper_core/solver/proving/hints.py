"""The next move, and why."""

from dataclasses import dataclass

from ...engine.actions import Reveal, Unflag
from ...engine.geometry import Position
from ...engine.view import View
from ..counting.budget import Budget
from ..counting.clues import ClueGrid
from ..counting.exact_count import ExactCount, count_layouts
from ..counting.rules import Deduction
from ..guessing.best_guess import Choice, Reason, choose
from .proofs import QUICK_STEPS, Step, as_steps, quick_count
from .prover import SAFE_CELLS, Prover, clues_of
from .wording import FIRST_REVEAL, FORCED_GUESS, explain_guess, proof_in_words

_FIRST_CLUES = 300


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
    steps: tuple[Step, ...] = ()
    """The steps of the proof. The last one clears `position`."""
    reasoning: str = ""
    """The explanation in `text`, without the conclusion that names the cell to play."""
    argument: str = ""
    """The last step's part of `reasoning`."""


def hint(view: View, *, lookahead: bool = False, past_mines: bool = False) -> Hint | None:
    """The safe cell that is simplest to prove, or else the least risky. None once a game is over.

    With `lookahead`, a forced guess is `best_guess`'s, which takes longer and wins more often.
    With `past_mines`, a mine that shows is a known mine, and does not end the game.
    Raises `TooComplexError` only if no local proof exists and the position cannot be counted.
    """
    grid = ClueGrid(view)
    if grid.is_lost and not past_mines:
        return None
    if grid.is_untouched:
        centre = grid.index(grid.spec.width // 2, grid.spec.height // 2)
        text = f"{FIRST_REVEAL}, so {grid.name(centre)} is safe"
        return Hint(*_move(grid, centre), 0.0, (), text, reasoning=FIRST_REVEAL)
    # Counting the layouts finds contradictions and wrong flags, but is slow on a large board. So a
    # large board with no flags is first searched for a move that single clues prove.
    if len(grid.codes) > QUICK_STEPS and not grid.has_flags:
        proof = Prover(grid, _FIRST_CLUES).prove_locally(SAFE_CELLS)
        if proof and all(step.rule == "one_clue" for step in proof):
            return _safe_move(grid, proof, [])
    count = quick_count(grid)
    if grid.is_cleared:
        return None

    prover = Prover(grid)
    if not (proof := prover.prove_any_safe(Budget())):
        count = count or count_layouts(grid, Budget())
        if not (safe := count.safe):
            return _guess(count, lookahead)
        cell = min(safe, key=grid.flags_first)
        proof = prover.proof(prover.by_mine_count(cell, mine=False).about([cell]))
    return _safe_move(grid, proof, count.wrong_flags() if count else [])


def _safe_move(grid: ClueGrid, proof: list[Deduction], wrong_flags: list[int]) -> Hint:
    cell, (text, reasoning, argument) = proof[-1].safe[0], proof_in_words(grid, proof)
    if grid.is_flagged(cell):
        text += " and its flag is wrong"
    elif wrong_flags:
        text += f"; also, the flag at {grid.name(min(wrong_flags, key=grid.position))} is wrong"
    clues = grid.positions(clues_of(proof))
    mines = grid.positions(mine for step in proof for mine in step.mines)
    steps = as_steps(grid, proof)
    return Hint(*_move(grid, cell), 0.0, clues, text, mines, steps, reasoning, argument)


def _guess(count: ExactCount, lookahead: bool) -> Hint:
    safest = count.least_risky()
    choice = choose(count) if lookahead else Choice(safest, Reason.UNSEARCHED)
    risk, text = count.risk(choice.cell), explain_guess(count, choice, safest)
    return Hint(*_move(count.grid, choice.cell), risk, (), text, reasoning=FORCED_GUESS)


def _move(grid: ClueGrid, cell: int) -> tuple[Reveal | Unflag, Position]:
    position = grid.position(cell)
    return Unflag(*position) if grid.is_flagged(cell) else Reveal(*position), position
