"""A proof in plain words."""

from itertools import groupby

from ..engine.view import FLAGGED
from .clues import ClueGrid
from .proofs import Rule, Step

# Past these, a hint sums up. Its `clues` still hold the whole proof.
_MOST_STEPS, _MOST_NAMES = 2, 4


def explain(grid: ClueGrid, proof: list[Step]) -> str:
    """The steps of a proof, leaving out the mines that the player has already flagged."""
    *premises, last = proof
    unflagged = [step for step in premises if grid.codes[step.cell] != FLAGGED]
    runs = [list(run) for _, run in groupby(unflagged, key=lambda step: (step.rule, step.clues))]
    if len(runs) <= _MOST_STEPS:
        parts = [f"{_reason(grid, run[0])}, so {_are_mines(grid, run)}" for run in runs]
    else:
        parts = [f"the numbers beside them show that {_are_mines(grid, unflagged)}"]
    return "; ".join([*parts, f"{_reason(grid, last)}, so {grid.name(last.cell)} is safe"])


def _reason(grid: ClueGrid, step: Step) -> str:
    names = [grid.clue_name(at) for at in step.clues[:_MOST_NAMES]]
    match step.rule:
        case Rule.FULL:
            return f"{names[0]} has only {_some(grid.codes[step.clues[0]], 'unopened neighbour')}"
        case Rule.SATISFIED if not step.premises:
            return f"{names[0]} touches no mine"
        case Rule.SATISFIED:
            return f"{names[0]} already touches its mine{'s' * (len(step.premises) > 1)}"
        case Rule.PAIR_MINE:
            return (
                f"{names[0]} can have only {_some(step.shared, 'mine')} "
                f"in the cells it shares with {names[1]}"
            )
        case Rule.PAIR_SAFE:
            return (
                f"{names[0]} needs {_some(step.shared, 'mine')} in the cells it shares with "
                f"{names[1]}, and that satisfies the second"
            )
        case Rule.ALL_FOUND:
            return f"the mine count is {grid.spec.mines} and all mines are found"
        case Rule.GROUP:
            if len(step.clues) > _MOST_NAMES:
                names[-1] = f"{len(step.clues) - _MOST_NAMES + 1} more numbers"
            return f"with a mine at {grid.name(step.cell)}, {_listed(names)} could not all be met"
        case Rule.COUNT:
            left = _some(grid.spec.mines - len(step.premises), "mine")
            return (
                f"the mine count leaves {left} to find, and no way to place "
                f"that many among the numbers uses {grid.name(step.cell)}"
            )


def _are_mines(grid: ClueGrid, steps: list[Step]) -> str:
    if len(steps) > _MOST_NAMES:
        return f"{len(steps)} unflagged cells are mines"
    names = _listed([grid.name(step.cell) for step in steps])
    return f"{names} are mines" if len(steps) > 1 else f"{names} is a mine"


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
