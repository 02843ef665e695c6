"""The search for a layout that every judge accepts: plain draws, then simulated annealing.

Seeds depend on each number here and on the order of the draws, so neither may change.
"""

from dataclasses import replace
from math import comb, inf
from typing import NamedTuple

from ..engine.layout import Layout
from .hookspecs import PlacementRequest, quiet_copy
from .jury import Jury
from .placer import Placer
from .refusals import nothing_found
from .results import Verdict
from .watching import MeteredRandom

# The starting temperature, as the chance of accepting a change that is 1 worse. It is near 1/e,
# and exact as a float.
_TEMPERATURE = 0.375
# Annealing starts again after this many sweeps that get no closer. A sweep is a try for each mine.
_SWEEPS_BEFORE_RESTART = 10
# Changes near a cell that a judge blamed are kept only if they help, until this many in a row have
# not.
_GREEDY_STEPS = 20
# A closer layout earns the search more steps only if, at that pace, the judges would accept one
# within this many budgets.
_MOST_BUDGETS = 500


class _Judged(NamedTuple):
    layout: Layout
    verdict: Verdict

    @property
    def distance(self) -> int:
        return self.verdict.distance


def _budget(request: PlacementRequest) -> int:
    """The steps that any search may take: fewer where each is slow, or layouts are few."""
    spec = request.spec
    cells = spec.width * spec.height
    steps = 2_000_000_000 // ((spec.width + spec.height) * (cells + 3000))
    steps = max(min(steps, 20_000), min(20_000_000 // cells, 20))
    room = cells - len(request.keep_clear)
    if min(spec.mines, room - spec.mines) < 6:
        steps = min(steps, 40 * comb(room, spec.mines))
    return steps


class Search:
    """One deal of a combination that has judges."""

    def __init__(
        self, placer: Placer, request: PlacementRequest, jury: Jury, most_steps: int | None
    ) -> None:
        self._placer = placer
        self._rng = MeteredRandom.continuing(request.rng)
        self._request = quiet_copy(request, self._rng)
        self._jury = jury
        self._report_progress = request.report_progress
        self._budget = _budget(request)
        self._most_steps = most_steps or inf
        self._last_step: float = min(self._budget, self._most_steps)
        self._steps: float = 0
        self._cells = request.spec.width * request.spec.height
        self._sweep = max(request.spec.mines, 20)
        self._closest = self._draw()
        self._first_distance = self._closest.distance

    def run(self) -> Layout:
        """Find a layout that every judge accepts.

        Raises `UnsupportedBoardError` once the budget is spent and the search gets no closer.
        """
        while self._goes_on() and self._should_keep_drawing():
            self._note(self._draw(self._closest.distance - 1))
        if not self._closest.distance:
            return self._closest.layout
        self._anneal(self._closest)
        while self._goes_on():
            self._anneal(self._note(self._draw()))
        if self._closest.distance:
            closest, steps = self._closest.layout, int(self._last_step)
            raise nothing_found(self._placer, self._request, self._jury, closest, steps)
        return self._random_walk(self._closest.layout)

    def _goes_on(self) -> bool:
        return bool(self._closest.distance) and self._steps < self._last_step

    def _spend(self, steps: float) -> None:
        self._steps += steps
        self._report_progress(self._steps / self._budget if self._steps <= self._budget else None)

    def _note(self, found: _Judged) -> _Judged:
        """Keep the closest layout so far. Each closer one earns the search some more steps."""
        if found.distance < self._closest.distance:
            self._closest = found
            share_done = 1 - found.distance / self._first_distance
            if self._steps <= share_done * _MOST_BUDGETS * self._budget:
                spent = max(self._steps, self._budget)
                earned = self._steps + min(_SWEEPS_BEFORE_RESTART * self._sweep, 3 * spent)
                self._last_step = min(max(self._last_step, earned), self._most_steps)
        return found

    def _draw(self, limit: int | None = None) -> _Judged:
        self._spend(1)
        layout = self._placer.draw(self._request)
        return _Judged(layout, self._jury.verdict(layout, limit))

    def _should_keep_drawing(self) -> bool:
        if not self._placer.member.varies:
            return True
        # Allow more plain draws on a small board, where they are cheap, and among many mines, where
        # one move changes little.
        tries = max(50_000 // self._cells, 100, self._request.spec.mines // 5)
        tries = min(tries, self._budget // 2)
        return self._steps < tries and self._rng.draws < tries * self._cells

    def _anneal(self, now: _Judged) -> None:
        """Vary the layout until it stops improving, keeping only a few of the worse changes."""
        patience = _SWEEPS_BEFORE_RESTART * self._sweep
        least, start, improved = now.distance, self._steps, self._steps
        while self._goes_on() and self._steps < improved + patience:
            at_fault, request = now.verdict.at_fault, self._request
            # Keeping changes that do not help would heap mines around the cells at fault.
            greedy = bool(at_fault) and self._steps < improved + _GREEDY_STEPS
            limit = now.distance - 1 if greedy else now.distance + self._slack(start)
            # A search that is stuck also looks elsewhere, since the cause may lie far away.
            if greedy or (at_fault and self._rng.random() < 0.75):
                focus = sorted(at_fault)[int(self._rng.random() * len(at_fault))]
                request = replace(request, focus=focus)
            layout, varied = self._placer.vary(request, now.layout), now
            if layout != now.layout:
                varied = _Judged(layout, self._jury.verdict(layout, limit))
            # A change turned down before the last judge counts as a quarter of a step: it costs
            # little, and strict judges turn down many.
            self._spend(0.25 if varied.distance > limit and self._jury.cut_short else 1)
            if varied.distance <= limit:
                now = self._note(varied)
                if now.distance < least:
                    least, improved = now.distance, self._steps

    def _slack(self, start: float) -> int:
        """How much worse the next change may make the layout.

        Worse changes lead out of local minima. But where a judge's rule can be broken in many
        places, they undo the work as fast as it is done. So the temperature falls with each sweep,
        and is 0 once the budget is spent.
        """
        temperature = _TEMPERATURE / (1 + (self._steps + 1 - start) // self._sweep)
        slack = 0
        while self._steps < self._budget and self._rng.random() < temperature:
            slack += 1
        return slack

    def _random_walk(self, layout: Layout) -> Layout:
        """Make random changes that the judges accept, to reach a typical acceptable layout.

        Annealing alone stops at a layout that is only just acceptable.
        """
        for _ in range(min(max(self._request.spec.mines, 200), self._budget // 4)):
            varied = self._placer.vary(self._request, layout)
            if varied != layout and not self._jury.verdict(varied, 0).distance:
                layout = varied
        return layout
