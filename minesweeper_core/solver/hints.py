"""The next move, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.actions import Reveal, Unflag
from ..engine.errors import TooComplexError
from ..engine.geometry import Position
from ..engine.grid import find_all, index_of
from ..engine.view import DETONATED, FLAGGED, View
from .analysis import Analysis
from .clues import ClueGrid
from .counting import Budget
from .explain import explain
from .proofs import Prover, Step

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


def hint(view: View) -> Hint | None:
    """The safe cell that is simplest to prove, or else the least risky. None once a game is over.

    Raises `TooComplexError` only if no local proof exists and the position cannot be counted.
    """
    spec, grid = view.spec, ClueGrid(view)
    covered = grid.covered.count(1)
    if DETONATED in grid.codes:
        return None
    if covered == spec.width * spec.height:
        centre = index_of(grid.stride, spec.width // 2, spec.height // 2)
        return _hint(grid, centre, f"the first reveal never loses, so {grid.name(centre)} is safe")
    try:
        analysis = Analysis(grid, Budget(_QUICK_STEPS))
    except TooComplexError:
        analysis = None
    if covered == spec.mines:
        return None

    prover = Prover(grid)
    proof = prover.locally() or prover.by_group(Budget())
    if not proof:
        analysis = analysis or Analysis(grid, Budget())
        if not analysis.safe:
            return _guess(grid, analysis)
        proof = prover.by_count([index_of(grid.stride, *cell) for cell in analysis.safe])

    cell, text = proof[-1].cell, explain(grid, proof)
    if grid.codes[cell] == FLAGGED:
        text += " and its flag is wrong"
    elif analysis and FLAGGED in grid.codes and analysis.wrong_flags:
        x, y = min(analysis.wrong_flags)
        text += f"; also, the flag at ({x},{y}) is wrong"
    return _hint(grid, cell, text, proof=proof)


def _guess(grid: ClueGrid, analysis: Analysis) -> Hint:
    """Among equal risks, a cell with few neighbours is the likeliest to be a 0."""
    width, height = grid.spec.width, grid.spec.height

    def drawback(cell: int) -> tuple[float, bool, int]:
        x, y = grid.position(cell)
        inland = (0 < x < width - 1) + (0 < y < height - 1)
        return analysis.probability(x, y), grid.codes[cell] == FLAGGED, inland

    cell = min(find_all(grid.covered, 1), key=drawback)
    risk = drawback(cell)[0]
    text = (
        f"no cell is provably safe, so a guess is forced: {grid.name(cell)} is the least risky, "
        f"and its chance of a mine is {100 * risk:.3g}%"
    )
    return _hint(grid, cell, text, risk=risk)


def _hint(
    grid: ClueGrid, cell: int, text: str, *, risk: float = 0.0, proof: Sequence[Step] = ()
) -> Hint:
    position = grid.position(cell)
    action = Unflag(*position) if grid.codes[cell] == FLAGGED else Reveal(*position)
    clues = map(grid.position, sorted({at for step in proof for at in step.clues}))
    mines = map(grid.position, sorted(step.cell for step in proof[:-1]))
    return Hint(action, position, risk, tuple(clues), text, tuple(mines))
