"""Which moves of a game were guesses, judged by what its player could see at the time."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ..engine.actions import Action, Chord, Reveal
from ..engine.arguments import instance, several
from ..engine.errors import TooComplexError
from ..engine.geometry import Position
from ..engine.grid import find_all
from ..engine.layout import Layout, numbers_of
from .counting.budget import STEP_BUDGET, Budget
from .counting.clues import ClueGrid
from .counting.exact_count import ExactCount
from .counting.rules import Deduction
from .guessing.forced import needless_guesses
from .guessing.forgiving import cells_opened_by
from .playback import Playback
from .proving.prover import Prover

# All the counts of a review share one budget, so that its time grows only with its moves.
_STEPS_AT_FIRST, _STEPS_A_MOVE = 10_000_000, 250

Verdict: TypeAlias = Literal[
    "first", "proved", "forced_guess", "needless_guess", "blunder", "unknown"
]


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    action: Reveal | Chord
    index: int
    """The action's place among those that were given, from 0."""
    number: int
    """The move's number, from 1. Flags are moves, and wasted clicks are not."""
    verdict: Verdict
    risk: float | None
    """The chance that it would set off a mine; None if the verdict is `unknown`."""
    least_risk: float | None
    """The risk of the safest reveal in that position."""
    safest: Position | None
    """For a guess or a blunder, the safe cell with the simplest proof, or else the least risky
    cell. A tie goes to the cell nearest to the click."""


class _Judgement(NamedTuple):
    verdict: Verdict
    risk: float | None = 0.0
    least_risk: float | None = 0.0
    safest: Position | None = None


_UNKNOWN = _Judgement("unknown", None, None)


def review(
    layout: Layout, actions: Iterable[Action], *, opened: Iterable[tuple[int, int]] = ()
) -> list[ReviewedMove]:
    """Play the actions on exactly this layout, and judge each reveal or chord that takes effect.

    It takes each action only when it has judged the one before, so an iterator can show progress.
    """
    playback = Playback(instance(layout, Layout, "layout"), opened)
    game = playback.game
    reviewer = _Reviewer(ClueGrid(game.view()), numbers_of(layout))
    newly_open: list[Position] = []
    game.subscribe(lambda outcome: newly_open.extend(outcome.cells))
    moves, number = [], 0
    for index, action in enumerate(several(actions, "actions")):
        is_first = not playback.has_started
        targets = [] if playback.is_over else cells_opened_by(game, action)
        newly_open.clear()
        if not playback.apply(action):
            continue
        number += 1
        if isinstance(action, Reveal | Chord):
            judgement = _Judgement("first") if is_first else reviewer.judge(action, targets)
            moves.append(ReviewedMove(action, index, number, *judgement))
            if not playback.is_over:
                reviewer.open(newly_open)
    return moves


class _Reviewer:
    """Judges a game's moves. It keeps what it has proved, so few moves need a count of layouts."""

    def __init__(self, grid: ClueGrid, numbers: bytes) -> None:
        self._grid, self._numbers, self._prover = grid, numbers, Prover(grid)
        self._steps_left = _STEPS_AT_FIRST

    def open(self, cells: Iterable[Position]) -> None:
        self._prover.open([self._grid.index(x, y) for x, y in cells], self._numbers)

    def judge(self, action: Reveal | Chord, targets: list[Position]) -> _Judgement:
        grid, prover = self._grid, self._prover
        cells = [grid.index(x, y) for x, y in targets]
        self._steps_left += _STEPS_A_MOVE
        if self._unproved(cells):
            while steps := list(prover.by_one_clue()) or prover.by_two_clues():
                for step in steps:
                    prover.learn(step)
        if not self._unproved(cells):
            return _Judgement("proved")
        # Setting up a count takes time too. This estimates that time in steps of the budget.
        setup = 20 * prover.clue_count + len(grid.codes) // 50
        if setup > self._steps_left:
            return _UNKNOWN
        budget = Budget(min(STEP_BUDGET, self._steps_left - setup))
        try:
            return self._judge_by_counting(grid.index(action.x, action.y), cells, budget)
        except TooComplexError:
            return _UNKNOWN
        finally:
            self._steps_left -= setup + budget.spent

    def _judge_by_counting(self, clicked: int, cells: list[int], budget: Budget) -> _Judgement:
        grid, count = self._grid, self._prover.count(budget)
        safe, mines = list(count.proved(mine=False)), list(count.proved(mine=True))
        self._prover.learn(Deduction("count", (), safe, mines))
        if not (cells := self._unproved(cells)):
            return _Judgement("proved")
        safest = _best_move(count, clicked, budget)
        alternative = count.risk(safest), grid.position(safest)
        if (risk := _risk_of_any(count, cells, budget)) is None:
            return _Judgement("blunder", 1.0, *alternative)
        is_needless = needless_guesses(count, cells, budget)
        return _Judgement("needless_guess" if is_needless else "forced_guess", risk, *alternative)

    def _unproved(self, cells: list[int]) -> list[int]:
        """The cells that are not known to be safe."""
        return [c for c in cells if self._prover.is_undecided[c] or self._prover.is_mine[c]]


def _risk_of_any(count: ExactCount, cells: list[int], budget: Budget) -> float | None:
    """The chance of a mine in any of the cells; None if there is one in every layout."""
    first, *others = cells
    risk = count.risk(first)
    if risk and count.is_proved(first):
        return None
    if not others:
        return risk
    if_safe = count.supposing(budget, safe=[first])
    rest = _risk_of_any(if_safe, others, budget) if if_safe else None
    return None if rest is None else risk + (1 - risk) * rest


def _best_move(count: ExactCount, clicked: int, budget: Budget) -> int:
    """The safest move, found by a new prover that knows only the position."""
    if count.safe:
        with suppress(TooComplexError):
            if proof := Prover(count.grid, near=clicked).prove_any_safe(budget):
                return proof[-1].safe[0]
    return _nearest(count.grid, _least_risky(count), clicked)


def _nearest(grid: ClueGrid, cells: list[int], origin: int) -> int:
    distances = list(map(grid.graph.distances_from(origin), cells))
    least = min(distances)
    return min((c for c, d in zip(cells, distances, strict=True) if d == least), key=grid.position)


def _least_risky(count: ExactCount) -> list[int]:
    if safe := count.safe:
        return safe
    risks, covered = count.all_risks(), list(find_all(count.grid.covered, 1))
    least = min(map(risks.__getitem__, covered))
    return [cell for cell in covered if risks[cell] == least]
