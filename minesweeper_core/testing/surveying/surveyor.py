"""Dealing a series of boards, and summing them up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from operator import add
from statistics import fmean, median
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from ... import solver
from ...engine.arguments import whole
from ...engine.errors import InvalidOptionError, TooComplexError, UnsupportedBoardError
from ...engine.geometry import Position, Spec, check_position, spec_of
from ...engine.layout import Layout
from ...engine.setup import FirstClick, cells_to_keep_clear
from ...pictures.sheet import render
from ...placement.dealers import PolicyDealer
from ...placement.hookspecs import PlacementRequest
from ...placement.plan import Plan
from ...placement.registry import load_policy
from ...series import Choices, nth_seed, run_series, seed_text
from ...tilings import load_tiling
from ..bias import BiasTest
from .findings import Findings
from .picture import draw

if TYPE_CHECKING:
    from concurrent.futures import Executor

_BOARDS_KEPT = 6


@dataclass(frozen=True, slots=True)
class Survey(Findings):
    """What one policy dealt for a series of seeds. Jupyter shows its picture."""

    def svg(self) -> str:
        """The heat map, the histograms and the first boards, as one picture."""
        return draw(self)

    def png(self) -> bytes:
        """What `svg` draws, as a PNG file. It needs the `png` extra."""
        return render(self.svg())

    _repr_svg_ = svg


def survey(
    policy: object,
    width: int,
    height: int,
    mines: int,
    *,
    count: int = 200,
    seed: int | str | None = 0,
    options: Mapping[str, object] | None = None,
    first_click: FirstClick = "safe",
    click: tuple[int, int] | None = None,
    executor: "Executor | None" = None,
    tiling: object = "square",
) -> Survey:
    """Deal `count` boards from one click, by default the game's `suggested_start`, and sum them up.

    A refusal at the click is counted, and the survey goes on. The boards are those that
    `minesweeper generate` writes for the same seed, on any executor.
    """
    if (count := whole(count, "count")) < 1:
        raise InvalidOptionError("a survey needs a count of 1 or more")
    spec = spec_of(width, height, mines, load_tiling(tiling))
    choices = Choices.checked(spec, policy, options, first_click)
    surveyor = Surveyor(choices, seed, click)
    return surveyor.sum_up(run_series(surveyor.sample, count, executor))


class Sample(NamedTuple):
    """What came of one seed."""

    seed: str
    seconds: float
    verdicts: dict[str, bool]
    """Whether each judge accepts the placer's first draw."""
    refusal: str | None = None
    layout: Layout | None = None
    three_bv: int = 0
    openings: int = 0
    grade: str = ""


class Surveyor:
    """The two halves of a survey: `sample` may run anywhere, and `sum_up` takes its results."""

    def __init__(
        self, choices: Choices, seed: int | str | None, click: tuple[int, int] | None
    ) -> None:
        spec = choices.spec
        self._choices = choices
        self._policy = load_policy(choices.policy)
        self._seed = seed_text(seed)
        start = self._dealer(0).suggested_start(spec) if click is None else click
        self._click = check_position(spec, start, "click")

    def sample(self, number: int) -> Sample:
        dealer, click = self._dealer(number), self._click
        keep_clear = cells_to_keep_clear(self._choices.spec, self._choices.first_click, click)
        verdicts = {}
        with suppress(UnsupportedBoardError):
            verdicts = _judge_first_draw(dealer.plan, dealer.request(click, keep_clear))
        started = perf_counter()
        try:
            layout = dealer(click, keep_clear)
        except UnsupportedBoardError as error:
            return Sample(dealer.seed, perf_counter() - started, verdicts, str(error))
        seconds = perf_counter() - started
        try:
            grade = str(solver.grade(layout, click))
        except TooComplexError:
            grade = "unknown"
        figures = solver.three_bv(layout), solver.openings(layout), grade
        return Sample(dealer.seed, seconds, verdicts, None, layout, *figures)

    def sum_up(self, samples: Iterable[Sample]) -> Survey:
        dealer, spec = self._dealer(0), self._choices.spec
        first_click = dealer.plan.first_click
        mines = _MineCounts(spec, cells_to_keep_clear(spec, first_click, self._click))
        every = []
        for sample in samples:
            if sample.layout is not None:
                mines.add(sample.layout)
            every.append(sample._replace(layout=None))
        served = [sample for sample in every if sample.refusal is None]
        refused = [sample for sample in every if sample.refusal is not None]
        verdicts = [sample.verdicts for sample in every if sample.verdicts]
        grades = Counter(sample.grade for sample in served)
        times = [1000 * sample.seconds for sample in every]
        return Survey(
            policy=dealer.policy or "+".join(member.prefix for member in dealer.loaded.members),
            options=dealer.options(),
            spec=spec,
            seed=self._seed,
            click=self._click,
            first_click=first_click,
            served=len(served),
            refused=len(refused),
            refused_seeds=[sample.seed for sample in refused],
            refusal=refused[0].refusal if refused else None,
            distinct=len(mines.digests),
            mine_rates=mines.rates(),
            p_value=mines.bias.p_value,
            three_bv=dict(sorted(Counter(sample.three_bv for sample in served).items())),
            openings=dict(sorted(Counter(sample.openings for sample in served).items())),
            grades={g: grades[g] for g in (*map(str, solver.Grade), "unknown") if g in grades},
            judges={name: fmean(v[name] for v in verdicts) for one in verdicts[:1] for name in one},
            milliseconds={"median": median(times), "worst": max(times)},
            boards=tuple(mines.first_boards),
        )

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Surveyor, (self._choices, self._seed, self._click)

    def _dealer(self, number: int) -> PolicyDealer:
        choices, seed = self._choices, nth_seed(self._seed, number)
        return PolicyDealer(choices.spec, self._policy, seed, choices.options, choices.first_click)


def _judge_first_draw(plan: Plan, request: PlacementRequest) -> dict[str, bool]:
    """Whether each judge, by its name, accepts the first layout that the placer gives."""
    if not (judges := plan.policy.judges):
        return {}
    lay = plan.placer.place if plan.policy.info.given_layout else plan.placer.draw
    rejecting = plan.jury(request, judges).rejecting(lay(request))
    return {judge.prefix: judge not in rejecting for judge in judges}


class _MineCounts:
    """Where the mines of many boards lay, without keeping the boards."""

    def __init__(self, spec: Spec, keep_clear: frozenset[Position]) -> None:
        clear = {y * spec.width + x for x, y in keep_clear}
        self._width = spec.width
        self._counts = [0] * (spec.width * spec.height)
        self._allowed = [index for index in range(len(self._counts)) if index not in clear]
        self._even_rate = spec.mines / max(len(self._allowed), 1)
        self._boards = 0
        self.bias = BiasTest(len(self._allowed))
        self.digests: set[bytes] = set()
        self.first_boards: list[Layout] = []

    def add(self, layout: Layout) -> None:
        cells = bytes(layout)
        self._boards += 1
        self._counts = list(map(add, self._counts, cells))
        self.bias.add([cells[index] - self._even_rate for index in self._allowed])
        self.digests.add(blake2b(cells, digest_size=16).digest())
        if self._boards <= _BOARDS_KEPT:
            self.first_boards.append(layout)

    def rates(self) -> list[list[float]]:
        rates = [count / max(self._boards, 1) for count in self._counts]
        return [rates[start : start + self._width] for start in range(0, len(rates), self._width)]
