"""The argument behind a group's step: suppose the opposite, and follow it until a clue breaks."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, permutations
from typing import NamedTuple

from ..counting.budget import Budget
from ..counting.clues import Clue
from ..counting.rules import Deduction, one_clue, only_in, two_clues

# Nobody would read an argument with more forks, or over more clues.
_MOST_FORKS, _MOST_CLUES = 12, 30


class Case(NamedTuple):
    """What follows if `cell` is a mine, or is safe. It ends in `broken` clues or in a fork."""

    cell: int
    is_mine: bool
    steps: list[Deduction]
    broken: Sequence[Clue]
    """A clue that cannot be met, or two that cannot both be."""
    fork: Sequence["Case"] = ()
    """If no clue is broken yet, two cases for another cell: it is a mine, and it is safe."""


def refute(step: Deduction) -> Case:
    """Prove a `group` step by contradiction: suppose it is wrong about its first cell.

    Raises `TooComplexError` if the argument needs too many clues or forks.
    """
    Budget(_MOST_CLUES).spend(len(step.clues))
    case, left = _follow(step.clues, step.cells[0], is_mine=bool(step.safe))
    cells_of = {clue.at: clue.cells for clue in step.clues}
    return _pruned(_finish(case, left, Budget(_MOST_FORKS)), cells_of, set())


def _follow(clues: Iterable[Clue], cell: int, *, is_mine: bool) -> tuple[Case, list[Clue]]:
    """Apply the rules for one and two clues until they stick. Also gives the clues then left."""
    left = _without(clues, () if is_mine else [cell], [cell] if is_mine else ())
    steps = []
    while not (broken := [clue for clue in left if not 0 <= clue.need <= len(clue.cells)][:1]):
        pairs = list(permutations(left, 2))
        step = next(filter(None, map(one_clue, left)), None)
        if not step:
            broken = next(([a, b] for a, b in pairs if a.need - b.need > len(only_in(a, b))), [])
            step = next(filter(None, (two_clues(a, b) for a, b in pairs)), None)
        if broken or not step:
            break
        steps.append(step)
        left = _without(left, step.safe, step.mines)
    return Case(cell, is_mine, steps, broken), left


def _without(clues: Iterable[Clue], safe: Collection[int], mines: Collection[int]) -> list[Clue]:
    """The clues once these cells are decided, but for those that are met and have no cell left."""
    left = []
    for at, need, cells in clues:
        need -= sum(cell in mines for cell in cells)
        cells = [cell for cell in cells if cell not in safe and cell not in mines]
        if need or cells:
            left.append(Clue(at, need, cells))
    return left


def _finish(case: Case, clues: list[Clue], forks: Budget) -> Case:
    """If no clue is broken yet, fork on the cell that comes nearest to ending the argument."""
    if case.broken:
        return case
    forks.spend(1)

    def effort(fork: list[tuple[Case, list[Clue]]]) -> tuple[int, int]:
        unsettled = sum(len(clue.cells) for one, left in fork if not one.broken for clue in left)
        return unsettled, sum(len(one.steps) for one, _ in fork)

    cells = sorted({cell for clue in clues for cell in clue.cells})
    options = ([_follow(clues, cell, is_mine=mine) for mine in (True, False)] for cell in cells)
    return case._replace(fork=[_finish(*one, forks) for one in min(options, key=effort)])


def _pruned(case: Case, cells_of: dict[int, list[int]], used: set[int]) -> Case:
    """The case without the conclusions that its contradiction does not rest on.

    Adds to `used` the cells of every clue that the remaining argument uses.
    """
    fork = []
    for one in case.fork:
        fork.append(_pruned(one, cells_of, in_one := set[int]()))
        used |= in_one
    used.update(chain.from_iterable(cells_of[clue.at] for clue in case.broken))
    steps = []
    for step in reversed(case.steps):
        if (step := step.about(used)).cells:
            steps.append(step)
            used.update(chain.from_iterable(cells_of[clue.at] for clue in step.clues))
    return case._replace(steps=steps[::-1], fork=fork)
