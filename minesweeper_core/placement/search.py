"""The one search for a layout that every judge accepts.

Seeds depend on each number here and on the order of the draws, so neither may change.
"""

from dataclasses import replace
from math import comb
from random import Random

from ..engine.errors import UnsupportedBoardError
from ..engine.layout import Layout
from ..engine.setup import a_mine_among
from .hookspecs import PlacementRequest
from .panel import Panel
from .policy import Policy

# The chance of accepting a change that is 1 worse. It is near 1/e, and exact as a float.
_WARMTH = 0.375
# A descent starts again after this many sweeps that get no closer. A sweep is a try for each mine.
_PATIENCE = 10


class Metered(Random):
    """Counts the draws, which tell how hard a placer worked without looking at a clock."""

    draws = 0

    def random(self) -> float:
        self.draws += 1
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)


def _budget(request: PlacementRequest) -> int:
    """How many layouts may be judged: fewer where each takes long, or all will soon come up."""
    spec = request.spec
    cells = spec.width * spec.height
    steps = 2_000_000_000 // ((spec.width + spec.height) * (cells + 3000))
    steps = max(min(steps, 20_000), min(20_000_000 // cells, 20))
    room = cells - len(request.keep_clear)
    if min(spec.mines, room - spec.mines) < 6:
        steps = min(steps, 40 * comb(room, spec.mines))
    return steps


class Search:
    def __init__(
        self, placer: Policy, request: PlacementRequest, panel: Panel, most_steps: int | None
    ) -> None:
        self._placer = placer
        self._rng = Metered(0)
        self._rng.setstate(request.rng.getstate())
        self._request = replace(request, rng=self._rng)
        self._panel = panel
        self._budget = _budget(request)
        self._last_step = min(self._budget, most_steps or self._budget)
        self._steps: float = 0
        self._cells = request.spec.width * request.spec.height

    def given(self) -> Layout:
        """The placer's one layout, exactly as it is, or a refusal."""
        layout, (x, y) = self._placer.place(self._request), self._request.click
        if mined := a_mine_among(layout, self._request.keep_clear):
            raise UnsupportedBoardError(
                f"the layout of {self._placer.label} has a mine at ({mined.x},{mined.y}), and in a "
                "combination no mine is moved: start from another cell"
            )
        if against := self._panel.against(layout):
            raise UnsupportedBoardError(
                f"from ({x},{y}), the layout of {self._placer.label} is not accepted by "
                f"{_names(against)}: try another first click or another layout"
            )
        return layout

    def run(self) -> Layout:
        """Raises `UnsupportedBoardError` once the budget is spent."""
        layout, distance = self._draw()
        if not distance:
            return layout
        while distance and self._steps < self._last_step:
            layout, distance = self._descend(layout, distance)
            if distance and self._steps < self._last_step:
                self._steps += 1
                layout = self._placer.deal(self._request)
                distance = self._panel.distance(layout)
        if distance:
            raise self._refusal(layout)
        return self._walk(layout)

    def _draw(self) -> tuple[Layout, int]:
        """Draw until a layout is accepted, or it stops paying. Gives the closest one."""
        best = self._placer.deal(self._request)
        least, self._steps = self._panel.distance(best), 1
        while least and self._steps < self._last_step and self._drawing_pays():
            self._steps += 1
            layout = self._placer.deal(self._request)
            if (distance := self._panel.distance(layout, least - 1)) < least:
                best, least = layout, distance
        return best, least

    def _drawing_pays(self) -> bool:
        if not self._placer.varies:
            return True
        # Draws are cheap on a small board, and among many mines one move changes little.
        tries = max(50_000 // self._cells, 100, self._request.spec.mines // 5)
        tries = min(tries, self._budget // 2)
        return self._steps < tries and self._rng.draws < tries * self._cells

    def _descend(self, layout: Layout, distance: int) -> tuple[Layout, int]:
        """Keep each change that is no worse, and a few that are, until that gets no closer.

        Worse changes lead out of dead ends. But where a judge can be offended in many places they
        would undo the work as fast as it is done, so they get rarer with each sweep.
        """
        sweep = max(self._request.spec.mines, 20)
        least, start, improved = distance, self._steps, self._steps
        while distance and self._steps < min(self._last_step, improved + _PATIENCE * sweep):
            warmth = _WARMTH / (1 + (self._steps + 1 - start) // sweep)
            limit = distance
            while self._rng.random() < warmth:
                limit += 1
            varied = self._placer.vary(self._request, layout)
            new = distance if varied == layout else self._panel.distance(varied, limit)
            # A change that the quick judges turn down costs little, and a tight ask has many.
            self._steps += 0.25 if new > limit and self._panel.cut_short else 1
            if new <= limit:
                layout, distance = varied, new
                if distance < least:
                    least, improved = distance, self._steps
        return layout, distance

    def _walk(self, layout: Layout) -> Layout:
        """Wander among acceptable layouts, away from the edge that the descent stopped on."""
        for _ in range(min(max(self._request.spec.mines, 200), self._budget // 4)):
            varied = self._placer.vary(self._request, layout)
            if varied != layout and not self._panel.distance(varied, 0):
                layout = varied
        return layout

    def _refusal(self, layout: Layout) -> UnsupportedBoardError:
        spec, (x, y) = self._request.spec, self._request.click
        if unmet := self._panel.never_met():
            what = f"that {_names(unmet)} accepts"
        else:
            unmet = self._panel.against(layout)
            what = f"that {_names(unmet)} accepts as well as the other judges"
        remedies = [remedy for judge in unmet for remedy in self._panel.remedies(judge)]
        return UnsupportedBoardError(
            f"{self._last_step:,} steps found no {spec} board from ({x},{y}) {what}: "
            f"try {', or '.join([*remedies, 'another seed, size or count of mines'])}"
        )


def _names(judges: list[Policy]) -> str:
    return " or ".join(judge.label for judge in judges)
