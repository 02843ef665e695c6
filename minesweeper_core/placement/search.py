"""The search for a layout that every judge accepts: plain draws, then simulated annealing.

Seeds depend on each number here and on the order of the draws, so neither may change.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from math import comb
from random import Random
from typing import NoReturn

from ..engine.errors import MinesweeperError, TooComplexError, UnsupportedBoardError
from ..engine.layout import Layout
from ..engine.setup import a_mine_among
from .hookspecs import PlacementRequest
from .options import as_text
from .policy import Policy
from .watching import MeteredRandom

# The starting temperature, as the chance of accepting a change that is 1 worse. It is near 1/e,
# and exact as a float.
_TEMPERATURE = 0.375
# Annealing starts again after this many sweeps that get no closer. A sweep is a try for each mine.
_SWEEPS_BEFORE_RESTART = 10
# The distance of a layout that was too complex to judge.
_UNJUDGED = 10**9
# How many layouts that one judge alone rejected are kept, to find advice for a refusal.
_NEAR_MISSES = 60


class _ForbiddenRandom(Random):
    """The generator that a judge gets. A verdict left to chance would let any board through."""

    was_used = False

    def random(self) -> NoReturn:
        self.was_used = True
        raise RuntimeError("it drew from request.rng, but a judge must draw nothing")

    def getrandbits(self, k: int, /) -> NoReturn:
        self.random()


class Jury:
    """The judges of one search, and what they have said so far."""

    def __init__(self, requests: Mapping[Policy, PlacementRequest]) -> None:
        self._rng = _ForbiddenRandom(0)
        # A solver is the slowest kind of judge, and the others often spare it the work.
        judges = sorted(requests, key=lambda judge: bool(judge.info.no_guess))
        self._requests = {judge: replace(requests[judge], rng=self._rng) for judge in judges}
        self._has_accepted: dict[Policy, bool] = {}
        self._near_misses: dict[Policy, list[Layout]] = {judge: [] for judge in judges}
        self.cut_short = False
        """Whether the last layout was turned down before every judge had seen it."""

    def distance(self, layout: Layout, limit: int | None = None) -> int:
        """The sum of the distances, or some part of it that is already over the limit."""
        total, rejecting, self.cut_short = 0, [], True
        for judge in self._requests:
            if limit is not None and total > limit:
                return total
            if distance := self._ask(judge, layout):
                total += distance
                rejecting.append(judge)
        self.cut_short = False
        if len(rejecting) == 1 and len(misses := self._near_misses[rejecting[0]]) < _NEAR_MISSES:
            misses.append(layout)
        return total

    def never_satisfied(self) -> list[Policy]:
        return [judge for judge, has_accepted in self._has_accepted.items() if not has_accepted]

    def rejecting(self, layout: Layout) -> list[Policy]:
        return [judge for judge in self._requests if self._ask(judge, layout)]

    def remedies(self, judge: Policy) -> list[str]:
        """How to ask less of a judge, going by its options."""
        options, fields = self._requests[judge].options, judge.fields
        numbers = [key for key, option in fields.items() if option.type in (int, float)]
        if "min" in numbers and "max" in numbers:
            return ["a wider range of min and max"]
        chosen = [key for key in fields if as_text(getattr(options, key)) != fields[key].default]
        return [f"another {key}" for key in dict.fromkeys(numbers + chosen)]

    def proven_remedies(self) -> list[str]:
        """Options, as `key=value`, with which a layout that came up would have been accepted."""
        remedies = []
        for judge, layouts in self._near_misses.items():
            found = (self.accepting_options(judge, layout) for layout in layouts)
            remedies += next(filter(None, found), [])
        return remedies

    def accepting_options(self, judge: Policy, layout: Layout) -> list[str]:
        """Each other choice for one option, as `key=value`, with which the judge accepts."""
        request, accepting = self._requests[judge], []
        values = {key: getattr(request.options, key) for key in judge.fields}
        for key, option in judge.fields.items():
            for text, choice in option.choices.items():
                with suppress(MinesweeperError):
                    other = replace(request, options=judge.make_options(values | {key: choice}))
                    if choice != values[key] and not judge.judge(other, layout):
                        accepting.append(f"{key}={text}")
        return accepting

    def _ask(self, judge: Policy, layout: Layout) -> int:
        try:
            distance = judge.judge(self._requests[judge], layout)
        except TooComplexError:
            distance = _UNJUDGED
        if self._rng.was_used:
            raise judge.fault("judge_layout drew from request.rng, but a judge must draw nothing")
        self._has_accepted[judge] = not distance or self._has_accepted.get(judge, False)
        return distance


def judge_given_layout(placer: Policy, request: PlacementRequest, jury: Jury) -> Layout:
    """The placer's one layout, exactly as it is, or a refusal."""
    layout, (x, y) = placer.place(request), request.click
    if mined := a_mine_among(layout, request.keep_clear):
        raise UnsupportedBoardError(
            f"the layout of {placer.label} has a mine at ({mined.x},{mined.y}), and in a "
            "combination no mine is moved: start from another cell"
        )
    if not (rejecting := jury.rejecting(layout)):
        return layout
    remedy = "try another first click or another layout"
    if len(rejecting) == 1 and (options := jury.accepting_options(rejecting[0], layout)):
        remedy = f"{' or '.join(options)} deals it"
        if rejecting[0].info.no_guess and options[0].startswith("level="):
            remedy = f"the board is fair but {options[0].removeprefix('level=')}, and {remedy}"
    raise UnsupportedBoardError(
        f"from ({x},{y}), the layout of {placer.label} is not accepted by "
        f"{_names(rejecting)}: {remedy}"
    )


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
    """One deal of a combination."""

    def __init__(
        self,
        placer: Policy,
        request: PlacementRequest,
        jury: Jury,
        most_steps: int | None,
        report_progress: Callable[[float | None], None],
    ) -> None:
        self._placer = placer
        self._rng = MeteredRandom.continuing(request.rng)
        self._request = replace(request, rng=self._rng)
        self._jury = jury
        self._report_progress = report_progress
        self._budget = _budget(request)
        self._last_step = min(self._budget, most_steps or self._budget)
        self._steps: float = 0
        self._cells = request.spec.width * request.spec.height

    def run(self) -> Layout:
        """Raises `UnsupportedBoardError` once the budget is spent."""
        layout, distance = self._best_draw()
        if not distance:
            return layout
        while distance and self._steps < self._last_step:
            layout, distance = self._anneal(layout, distance)
            if distance and self._steps < self._last_step:
                layout = self._draw()
                distance = self._jury.distance(layout)
        if distance:
            raise self._refusal(layout)
        return self._random_walk(layout)

    def _spend(self, steps: float) -> None:
        self._steps += steps
        self._report_progress(self._steps / self._last_step)

    def _draw(self) -> Layout:
        self._spend(1)
        return self._placer.deal(self._request)

    def _best_draw(self) -> tuple[Layout, int]:
        """Draw until a layout is accepted, or annealing is the better bet. Gives the closest."""
        best = self._draw()
        least = self._jury.distance(best)
        while least and self._steps < self._last_step and self._should_keep_drawing():
            layout = self._draw()
            if (distance := self._jury.distance(layout, least - 1)) < least:
                best, least = layout, distance
        return best, least

    def _should_keep_drawing(self) -> bool:
        if not self._placer.varies:
            return True
        # Draws are cheap on a small board, and among many mines one move changes little.
        tries = max(50_000 // self._cells, 100, self._request.spec.mines // 5)
        tries = min(tries, self._budget // 2)
        return self._steps < tries and self._rng.draws < tries * self._cells

    def _anneal(self, layout: Layout, distance: int) -> tuple[Layout, int]:
        """Keep each change that is no worse, and a few that are, until that gets no closer.

        Worse changes lead out of local minima. But where a judge's rule can be broken in many
        places, they undo the work as fast as it is done, so the temperature falls with each sweep.
        """
        sweep = max(self._request.spec.mines, 20)
        patience = _SWEEPS_BEFORE_RESTART * sweep
        least, start, improved = distance, self._steps, self._steps
        while distance and self._steps < min(self._last_step, improved + patience):
            temperature = _TEMPERATURE / (1 + (self._steps + 1 - start) // sweep)
            limit = distance
            while self._rng.random() < temperature:
                limit += 1
            varied = self._placer.vary(self._request, layout)
            new = distance if varied == layout else self._jury.distance(varied, limit)
            # A change that the quick judges turn down costs little, and strict judges make many.
            self._spend(0.25 if new > limit and self._jury.cut_short else 1)
            if new <= limit:
                layout, distance = varied, new
                if distance < least:
                    least, improved = distance, self._steps
        return layout, distance

    def _random_walk(self, layout: Layout) -> Layout:
        """Annealing stops at a layout that is only just acceptable. This moves to a typical one."""
        for _ in range(min(max(self._request.spec.mines, 200), self._budget // 4)):
            varied = self._placer.vary(self._request, layout)
            if varied != layout and not self._jury.distance(varied, 0):
                layout = varied
        return layout

    def _refusal(self, layout: Layout) -> UnsupportedBoardError:
        spec, (x, y) = self._request.spec, self._request.click
        if unmet := self._jury.never_satisfied():
            what = f"that {_names(unmet)} accepts"
        else:
            unmet = self._jury.rejecting(layout)
            what = f"that {_names(unmet)} accepts as well as the other judges"
        remedies = self._jury.proven_remedies()
        answered = {f"another {remedy.partition('=')[0]}" for remedy in remedies}
        remedies += [r for judge in unmet for r in self._jury.remedies(judge) if r not in answered]
        return UnsupportedBoardError(
            f"{self._last_step:,} steps found no {spec} board from ({x},{y}) {what}: "
            f"try {', or '.join([*remedies, 'another seed, size or count of mines'])}"
        )


def _names(judges: list[Policy]) -> str:
    return " or ".join(judge.label for judge in judges)
