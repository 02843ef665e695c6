"""Why a cell is safe or a mine, and the steps that clear a whole board."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from ...engine.arguments import instance
from ...engine.errors import TooComplexError
from ...engine.geometry import Position, check_bounds
from ...engine.grid import find_all
from ...engine.layout import Layout, numbers_of
from ...engine.view import View
from ..counting.budget import Budget
from ..counting.clues import ClueGrid
from ..counting.exact_count import ExactCount, count_layouts
from ..counting.rules import Deduction, Pattern, Rule
from ..playback import Playback
from .prover import Prover
from .wording import explain_risk, explain_step, proof_in_words

QUICK_STEPS = 100_000
"""A step budget: enough to count nearly any real position, too small to delay an easy proof."""

# The order in which a walkthrough prefers two-clue steps. Long patterns come first, since solving
# a short pattern inside a long one would leave the long one unrecognised.
_PREFERRED = ["1-2-2-1", "1-2-1", "1-1", "1-2", None]


@dataclass(frozen=True, slots=True)
class Step:
    """A step of a proof. It rests on its clues, earlier steps and, for `count`, the total."""

    rule: Rule
    pattern: Pattern | None
    """The step's name, such as `1-2-1`, with the known mines taken off the numbers."""
    clues: tuple[Position, ...]
    safe: tuple[Position, ...]
    mines: tuple[Position, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Proof:
    verdict: Literal["safe", "mine", "unknown"]
    risk: float
    """The cell's chance of a mine."""
    steps: tuple[Step, ...]
    """The proof's steps; the last decides the cell. Empty if the cell is open or `unknown`."""
    text: str


def why(view: View, x: int, y: int) -> Proof:
    """Whether a cell is provably safe or a mine, and the simplest reasoning that shows it.

    Raises `TooComplexError` only if no local proof exists and the position cannot be counted.
    """
    grid = ClueGrid(view)
    cell = grid.index(*check_bounds(grid.spec, x, y))
    count = quick_count(grid)
    if grid.is_clue(cell):
        return Proof("safe", 0.0, (), f"{grid.name(cell)} is already open")
    if not grid.covered[cell]:
        return Proof("mine", 1.0, (), f"the mine at {grid.name(cell)} has gone off")

    prover, proof = Prover(grid), []
    if not count or count.is_proved(cell):
        proof = _prove_without_the_count(prover, cell)
    if not proof:
        count = count or count_layouts(grid, Budget())
        if not count.is_proved(cell):
            return Proof("unknown", count.risk(cell), (), explain_risk(count, cell))
        proof = prover.proof(prover.by_mine_count(cell, mine=count.risk(cell) == 1).about([cell]))
    steps, text = as_steps(grid, proof), proof_in_words(grid, proof).text
    return Proof("safe", 0.0, steps, text) if proof[-1].safe else Proof("mine", 1.0, steps, text)


def _prove_without_the_count(prover: Prover, cell: int) -> list[Deduction]:
    if prover.is_mine[cell]:
        return prover.steps_behind([cell])
    if proof := prover.prove_locally(lambda step: [cell] if cell in step.cells else []):
        return proof
    with suppress(TooComplexError):
        if step := prover.by_nearest_clues(cell, Budget()):
            return prover.proof(step)
    return []


def walkthrough(layout: Layout, opened: Iterable[tuple[int, int]]) -> list[Step]:
    """The steps that clear a board from the `opened` cells, always the simplest next.

    A step's safe cells are open for the steps after it, and nothing cascades. It stops early if a
    guess is forced, and raises `TooComplexError` as `grade` does.
    """
    game = Playback(instance(layout, Layout, "layout"), opened).game
    grid, safe_left = ClueGrid(game.view()), game.safe_left
    if not safe_left:
        return []
    numbers = numbers_of(layout)
    prover = Prover(grid)
    steps = list(as_steps(grid, prover.steps_behind(find_all(prover.is_mine, 1))))
    for step in _simplest_first(prover):
        steps += as_steps(grid, [step])
        prover.learn(step)
        prover.open(step.safe, numbers)
        if not (safe_left := safe_left - len(step.safe)):
            break
    return steps


def _simplest_first(prover: Prover) -> Iterator[Deduction]:
    """Yield the simplest step each time. Pass each to `prover.learn` before asking for the next.

    When single clues prove nothing more, the position alone decides which step comes next. That
    choice must not change, or the `pattern` judge would give other boards for the same seeds.
    """
    while True:
        yield from prover.by_one_clue()
        if steps := prover.by_all_mines_found() or list(map(prover.named, prover.by_two_clues())):
            yield min(steps, key=lambda step: _PREFERRED.index(step.pattern))
            continue
        if not (steps := prover.by_group(Budget())):
            if not (safe := prover.count(Budget()).safe):
                return
            steps = prover.by_group(Budget(), mine=True) or [
                prover.by_mine_count(min(safe), mine=False)
            ]
        yield min(steps, key=lambda step: len(step.clues))


def quick_count(grid: ClueGrid) -> ExactCount | None:
    """The exact count, which finds any contradiction, or None if it would take long."""
    try:
        return count_layouts(grid, Budget(QUICK_STEPS))
    except TooComplexError:
        return None


def as_steps(grid: ClueGrid, deductions: Iterable[Deduction]) -> tuple[Step, ...]:
    return tuple(
        Step(
            step.rule,
            step.pattern,
            grid.positions(map(attrgetter("at"), step.clues)),
            grid.positions(step.safe),
            grid.positions(step.mines),
            explain_step(grid, step),
        )
        for step in deductions
    )
