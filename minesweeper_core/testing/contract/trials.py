"""The deals that a policy is tried on: its boards, its options and its clicks."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, TypeAlias

from ...discovery import FAULTS, describe
from ...engine.arguments import instance, several
from ...engine.errors import InvalidOptionError, MinesweeperError, UnsupportedBoardError
from ...engine.game import Game
from ...engine.geometry import Position, Spec
from ...engine.layout import Layout
from ...engine.presets import PRESETS
from ...engine.setup import FirstClick, cells_to_keep_clear, room_beside_an_opening
from ...engine.tiling import SQUARE, Tiling
from ...placement.combination import Combination
from ...placement.dealers import PolicyDealer, portable
from ...placement.hookspecs import PlacementRequest
from ...placement.options import as_text, convert_all, split_by_member
from ...placement.plan import Plan
from ...placement.policy import Policy
from ...placement.registry import load_policy
from ...placement.results import Verdict
from ...placement.watching import MeteredRandom, watched
from ...tilings import claims
from .meter import HookMeter, MeteredPolicy

Options: TypeAlias = dict[str, object]

RULES: tuple[FirstClick, ...] = ("safe", "opening")
ORDINARY = (*PRESETS.values(), Spec(5, 8, 6))
EXTREME = (
    Spec(1, 1, 0),
    Spec(1, 9, 2),
    Spec(9, 1, 2),
    Spec(4, 3, 0),
    Spec(3, 3, 8),
    Spec(5, 4, 11),
)
LARGE = Spec(48, 44, 160)
_TILED = 8, 6, 6  # The board on which each further tiling is tried.

_MOST_EXAMPLES, _EXAMPLES_AT_EVERY_CLICK, _EXAMPLES_ON_A_TILING = 32, 4, 6
_CHANGES = 9
# The steps at which a trial's search is cut off. Many of the boards tried cannot be dealt, and each
# would otherwise spend a whole budget.
_LONG_SEARCH, _SHORT_SEARCH = 400, 40
# A deal with no more calls of hooks than this is quick, whatever the others take.
_FEW_CALLS = 10


class Subject:
    """What the contract is run on: a policy or a combination, and the options and boards to try."""

    def __init__(
        self,
        policy: object,
        options: Mapping[str, object] | None = None,
        boards: Iterable[Spec] | None = None,
        tiling: Tiling = SQUARE,
    ) -> None:
        loaded = load_policy(policy)
        self.portable = portable(loaded)
        self.meter = HookMeter()
        self.policy = load_policy([MeteredPolicy(m, self.meter) for m in loaded.members])
        self.searches = bool(self.policy.judges)
        self.last_trial: Trial | None = None
        """The trial for which a hook was last called."""
        members = self.policy.members
        given = {} if options is None else instance(options, Mapping, "options")  # type: ignore[type-abstract]
        by_member = split_by_member(given, {m.prefix: m.fields for m in members}, self.policy.label)
        self._chosen = {
            member: convert_all(member.fields, by_member[member.prefix], member.label, tiling)
            for member in members
            if by_member[member.prefix]
        }
        for member, chosen in self._chosen.items():
            member.make_options(chosen)  # Bad options are the caller's fault, not the policy's.
        # A layout among the options fits no other board.
        values = (value for chosen in self._chosen.values() for value in chosen.values())
        given_boards = [value.spec for value in values if isinstance(value, Layout)]
        self.should_serve_a_preset = boards is None and not given_boards and tiling is SQUARE
        self._further: list[Spec] = []
        if boards is None:
            # A search may need a symmetric layout, which 30x16 cannot have with 99 mines.
            even = [Spec(30, 16, 100)] if self.searches else []
            boards = [*_retiled([*ORDINARY, *EXTREME, *even], tiling), *given_boards]
            boards += _retiled([LARGE], tiling)
            if tiling is SQUARE and all(member.info.any_tiling for member in members):
                self._further = _a_board_of_each_other_tiling()
        self.boards = [instance(spec, Spec, "a board") for spec in several(boards, "boards")]

    @contextmanager
    def supervised(self) -> Iterator[None]:
        """Checks run inside this. It stops endless hooks, and restores the global `random`."""
        state = random.getstate()
        try:
            with self.meter.timing():
                yield
        finally:
            random.setstate(state)

    @cached_property
    def trials(self) -> list["Trial"]:
        """Every board, example and first-click rule, from corners, edges and the centre."""
        trials: list[Trial] = []
        for spec in dict.fromkeys(self.boards):
            right, bottom = spec.width - 1, spec.height - 1
            x, y = spec.width // 2, spec.height // 2
            places = (x, y), (0, 0), (right, y), (right, bottom), (x, 0)
            clicks = [Position(*place) for place in dict.fromkeys(places)]
            rules, examples = rules_for(spec), self.examples(spec)
            if self.searches and self.policy.info.needs_opening:
                # The policy asks for an opening under either first-click rule, so one will do.
                rules = rules[-1:]
            # Larger boards get fewer trials, since small ones find most faults sooner.
            if len(self.boards) > 1 and _as_squares(spec) == LARGE:
                clicks, rules, examples = clicks[:1], rules[:1], examples[:1]
            elif len(self.boards) > 1 and spec.width * spec.height > 100:
                clicks = clicks[:2]
            for number, options in enumerate(examples):
                steps = _SHORT_SEARCH if number and spec != self.boards[0] else _LONG_SEARCH
                for rule in rules:
                    # A search is slow, so it gets just one of the clicks, in rotation. So do the
                    # later examples.
                    in_turn = self.searches or number >= _EXAMPLES_AT_EVERY_CLICK
                    for click in [clicks[len(trials) % len(clicks)]] if in_turn else clicks:
                        seed = str(len(trials) + 1)
                        trials.append(Trial(self, spec, options, rule, seed, click, steps))
        for spec in self._further:
            for options in self.examples(spec)[:_EXAMPLES_ON_A_TILING]:
                rules, number = rules_for(spec), len(trials) + 1
                rule, click = rules[number % len(rules)], spec.cells[number % len(spec.cells)]
                trials.append(Trial(self, spec, options, rule, str(number), click))
        return trials

    def roomy_trials(self) -> list["Trial"]:
        """The trials that were served on a board with many layouts, the smallest boards first.

        Those on further tilings come last.
        """
        served = (t for t in self.trials if t.spec.mines and not is_extreme(t.spec) and not t.error)
        return sorted(served, key=lambda t: (t.spec in self._further, t.spec.width * t.spec.height))

    def missing_option(self) -> str | None:
        """Why no board can be tried, if a member needs an option that nothing gives it."""
        for member in self.policy.members:
            if member not in self._chosen and member.info.examples is None:
                try:
                    convert_all(member.fields, {}, member.label)
                except InvalidOptionError as error:
                    return str(error)
        return None

    @cached_property
    def usual_calls(self) -> int:
        """The median of the calls of hooks in one deal."""
        calls = sorted(trial.outcome.calls for trial in self.roomy_trials())
        return calls[(len(calls) - 1) // 2] if calls else 0

    def examples(self, spec: Spec) -> list[Options]:
        """The options to try: each member's examples in turn, with the other members' first ones.

        Empty if some member has no example for this board.
        """
        lists = [self._examples_of(member, spec) for member in self.policy.members]
        if not all(lists):
            return []
        firsts = [examples[0] for examples in lists]
        rows = [firsts] + [
            [*firsts[:number], example, *firsts[number + 1 :]]
            for number, examples in enumerate(lists)
            for example in examples[1:]
        ]
        return [{key: value for part in row for key, value in part.items()} for row in rows]

    def _examples_of(self, member: Policy, spec: Spec) -> list[Options]:
        if member in self._chosen:
            examples = [self._chosen[member]]
        else:
            examples = _own_examples(member, spec)
            # Searches are slow, so a policy that searches gets further choices on the first board
            # only.
            if not self.searches or spec in self.boards[:1]:
                examples += _other_choices(member, examples)
        return [
            {self.policy.key(member, key): value for key, value in one.items()} for one in examples
        ]


def _retiled(boards: list[Spec], tiling: Tiling) -> list[Spec]:
    """The boards moved to `tiling`, leaving out the sizes that it does not support."""
    kept = []
    for spec in boards:
        with suppress(UnsupportedBoardError):
            kept.append(replace(spec, tiling=tiling))
    return kept


def _a_board_of_each_other_tiling() -> list[Spec]:
    boards = []
    for claim in claims():
        if claim.tiling and claim.tiling is not SQUARE:
            with suppress(MinesweeperError):  # A broken tiling is no fault of the policy.
                boards.append(Spec(*_TILED, tiling=claim.tiling))
    return boards


def _as_squares(spec: Spec) -> Spec:
    return spec if spec.tiling is SQUARE else replace(spec, tiling=SQUARE)


def is_extreme(spec: Spec) -> bool:
    return _as_squares(spec) in EXTREME


def _own_examples(member: Policy, spec: Spec) -> list[Options]:
    if member.info.examples is None:
        return [{}]
    try:
        return list(map(dict, islice(member.info.examples(spec), _MOST_EXAMPLES)))
    except FAULTS as error:
        raise member.fault(f"examples raised {describe(error)}") from error


def _other_choices(member: Policy, examples: list[Options]) -> list[Options]:
    """For each value of a bool, Literal or Enum that no example has, an example with that value."""
    others: list[Options] = []
    for key, option in member.fields.items():
        tried = {as_text(one[key]) if key in one else option.default for one in examples}
        texts = ["true", "false"] if option.type is bool else [*option.choices]
        for text in [*texts, "none"] if texts and option.optional else texts:
            changed = (example | {key: text} for example in examples if text not in tried)
            others += islice(filter(partial(_is_allowed, member), changed), 1)
    return others


def _is_allowed(member: Policy, options: Options) -> bool:
    """Whether the member accepts these options together."""
    try:
        member.read_options(options)
    except MinesweeperError as error:
        return not isinstance(error, InvalidOptionError)  # A trial will report other errors.
    return True


def rules_for(spec: Spec) -> tuple[FirstClick, ...]:
    return RULES if spec.mines <= room_beside_an_opening(spec) else RULES[:1]


class FirstDeal(NamedTuple):
    """What came of a trial's first deal, and how many calls of hooks it took."""

    result: Layout | MinesweeperError
    calls: int


@dataclass(frozen=True)
class Trial:
    """One deal of one policy: all that it takes to reproduce a failure."""

    subject: Subject
    spec: Spec
    options: Mapping[str, object]
    first_click: FirstClick
    seed: str
    click: Position
    most_steps: int = _SHORT_SEARCH
    """Where a search is cut off."""

    @property
    def policy(self) -> Combination:
        return self.subject.policy

    @property
    def placer(self) -> Policy:
        return self.policy.placer

    @property
    def judges(self) -> list[Policy]:
        return [member for member in self.policy.members if member.judges]

    @property
    def varies(self) -> bool:
        """Whether a named member has a `vary_layout` to check."""
        return self.placer.varies and self.placer in self.policy.members

    def game(self) -> Game:
        return Game(self.spec, _MeteredDealer(self), first_click=self.first_click)

    def start(self, *added: object) -> tuple[Plan, PlacementRequest]:
        """The plan, with any added members, and what its placer is first asked."""
        dealer = _MeteredDealer(self, *added)
        keep_clear = cells_to_keep_clear(self.spec, self.first_click, self.click)
        return dealer.plan, dealer.request(self.click, keep_clear)

    def weights(self) -> tuple[float, ...]:
        return _MeteredDealer(self).plan.weights.flat

    def deal(self) -> Layout:
        """The board that a fresh game gets."""
        game = self.game()
        game.reveal(*self.click)
        assert game.layout is not None
        return game.layout

    @cached_property
    def outcome(self) -> FirstDeal:
        """The result of the first deal, cached because a search may spend its whole budget."""
        meter = self.subject.meter
        before = meter.calls
        try:
            return FirstDeal(self.deal(), meter.calls - before)
        except MinesweeperError as error:
            return FirstDeal(error, meter.calls - before)

    @property
    def layout(self) -> Layout:
        if isinstance(result := self.outcome.result, MinesweeperError):
            raise result
        return result

    @property
    def error(self) -> MinesweeperError | None:
        """Why there is no layout."""
        result = self.outcome.result
        return result if isinstance(result, MinesweeperError) else None

    @property
    def was_dealt(self) -> bool:
        return "outcome" in vars(self)

    @property
    def is_quick(self) -> bool:
        """Whether the deal calls no more hooks than the median deal does."""
        return self.outcome.calls <= _FEW_CALLS or self.outcome.calls <= self.subject.usual_calls

    @property
    def refused(self) -> bool:
        return isinstance(self.error, UnsupportedBoardError)

    @cached_property
    def proposed(self) -> list[Position]:
        """The mines as `place_mines` gives them, before any check or repair."""
        mines = self.placer.propose(self.start()[1])
        return sorted(mines.mines) if isinstance(mines, Layout) else mines

    @cached_property
    def placed(self) -> Layout:
        """The placer's first board, repaired, which no judge has seen."""
        plan, request = self.start()
        return plan.placer.draw(request)

    def variations(self) -> list[Layout]:
        """The placer's board, and a few changes of it, one after another."""
        if not self.varies:
            return [self.placed]
        return [self.placed, *changes_of(self.placed, *self.start())]

    def verdict(self, judge: Policy, layout: Layout) -> Verdict:
        plan, request = self.start()
        return plan.jury(request, [judge]).verdict(layout)

    def verdicts(self) -> list[Verdict]:
        """Each judge's verdict on the placer's board, and on one with its mines in a heap."""
        spec = self.spec
        first_cells = self.start()[1].allowed_cells[: spec.mines]
        heap = Layout(spec.width, spec.height, first_cells, tiling=spec.tiling)
        return [self.verdict(j, layout) for layout in (self.placed, heap) for j in self.judges]


def changes_of(layout: Layout, plan: Plan, request: PlacementRequest) -> Iterator[Layout]:
    """Have the placer vary `layout` again and again, and yield each result.

    The last three requests set `focus`: to the click, to a corner and to a mine.
    """
    corner = Position(layout.width - 1, layout.height - 1)
    for focus in [None] * _CHANGES + [request.click, corner, min(layout.mines, default=corner)]:
        layout = plan.placer.vary(replace(request, focus=focus), layout)
        yield layout


def first_of_each(
    trials: Iterable[Trial], kind: Callable[[Trial], object], count: int = 1
) -> list[Trial]:
    """The first `count` trials of each kind."""
    by_kind: dict[str, list[Trial]] = {}
    for trial in trials:
        by_kind.setdefault(repr(kind(trial)), []).append(trial)
    return [trial for alike in by_kind.values() for trial in alike[:count]]


class _MeteredDealer(PolicyDealer):
    def __init__(self, trial: Trial, *added: object) -> None:
        self._meter, self._most_steps = trial.subject.meter, trial.most_steps
        self._meter.cells, trial.subject.last_trial = trial.spec.width * trial.spec.height, trial
        policy = [*trial.policy.members, *added] if added else trial.policy
        super().__init__(trial.spec, policy, trial.seed, trial.options, trial.first_click)

    def _rng(self) -> MeteredRandom:
        return MeteredRandom.continuing(super()._rng(), self._meter.count_a_draw)

    def __call__(self, click: Position, keep_clear: frozenset[Position]) -> Layout:
        deal = partial(self.plan.deal, most_steps=self._most_steps)
        return watched(deal, self.request(click, keep_clear))
