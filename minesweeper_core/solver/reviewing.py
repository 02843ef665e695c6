"""Which moves of a game were guesses, judged by what its player could see at the time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ..engine.actions import Action, Chord, Reveal
from ..engine.arguments import instance, several
from ..engine.errors import TooComplexError
from ..engine.geometry import Position
from ..engine.layout import Layout
from ..engine.states import CellState
from ..engine.view import HIDDEN, View
from .counting.analysis import Analysis, analyze
from .counting.sweeps import plainly_safe
from .playback import Playback

Verdict: TypeAlias = Literal[
    "first", "proved", "forced_guess", "needless_guess", "blunder", "unknown"
]


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    action: Reveal | Chord
    index: int
    """Its place among the actions that were given, from 0."""
    number: int
    """Its place among the moves, from 1. Flags are moves, and wasted clicks are not."""
    verdict: Verdict
    risk: float | None
    """The chance that it would set off a mine; None if the verdict is `unknown`."""
    least_risk: float | None
    """That of the safest reveal."""
    safest: Position | None
    """For a guess or a blunder, the nearest cell that had the least risk."""


class _Judgement(NamedTuple):
    verdict: Verdict
    risk: float | None = 0.0
    least_risk: float | None = 0.0
    safest: Position | None = None


def review(layout: Layout, actions: Iterable[Action]) -> list[ReviewedMove]:
    """Play the actions on exactly this layout, and judge each reveal or chord that takes effect."""
    playback, judge = Playback(instance(layout, Layout, "layout")), _Judge()
    moves, number = [], 0
    for index, action in enumerate(several(actions, "actions")):
        before, is_first = playback.game.view(), not playback.has_started
        if not playback.apply(action):
            continue
        number += 1
        if isinstance(action, Reveal | Chord):
            judgement = _Judgement("first") if is_first else judge.of(action, before)
            moves.append(ReviewedMove(action, index, number, *judgement))
    return moves


class _Judge:
    """A cell that was proved safe stays so, which spares most moves any analysis."""

    def __init__(self) -> None:
        self._safe: set[Position] = set()

    def of(self, action: Reveal | Chord, view: View) -> _Judgement:
        cells = _cells_opened_by(action, view)
        if not self._safe.issuperset(cells):
            self._safe.update(plainly_safe(view))
        if self._safe.issuperset(cells):
            return _Judgement("proved")
        try:
            analysis = analyze(view)
            self._safe |= analysis.safe
            if self._safe.issuperset(cells):
                return _Judgement("proved")
            risk = _risk_of_any(analysis, [cell for cell in cells if cell not in self._safe])
        except TooComplexError:
            return _Judgement("unknown", None, None)
        least_risk, _, safest = min(
            (chance, (cell.x - action.x) ** 2 + (cell.y - action.y) ** 2, cell)
            for chance, cell in _candidates(analysis, view)
        )
        if risk is None:
            return _Judgement("blunder", 1.0, least_risk, safest)
        verdict: Verdict = "needless_guess" if analysis.safe else "forced_guess"
        return _Judgement(verdict, risk, least_risk, safest)


def _cells_opened_by(action: Reveal | Chord, view: View) -> list[Position]:
    if isinstance(action, Reveal):
        return [Position(action.x, action.y)]
    around = view.spec.neighbours(action.x, action.y)
    return [cell for cell in around if view.cell(*cell).state is CellState.HIDDEN]


def _risk_of_any(analysis: Analysis, cells: list[Position]) -> float | None:
    """The chance of a mine in any of the cells; None if there is one in every layout."""
    first, *others = cells
    if first in analysis.mines:
        return None
    risk = analysis.probability(*first)
    if not others:
        return risk
    if_safe = analysis.given(*first)
    rest = _risk_of_any(if_safe, others) if if_safe else None
    return None if rest is None else risk + (1 - risk) * rest


def _candidates(analysis: Analysis, view: View) -> Iterator[tuple[float, Position]]:
    """The unopened cells that have the least risk, each after that risk."""
    if analysis.safe:
        return ((0.0, cell) for cell in analysis.safe)
    risks = [risk for row in analysis.probabilities() for risk in row]
    covered = [cell for cell, code in enumerate(bytes(view)) if code >= HIDDEN]
    least, width = min(map(risks.__getitem__, covered)), view.spec.width
    return ((least, Position(c % width, c // width)) for c in covered if risks[c] == least)
