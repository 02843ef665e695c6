"""The boards that a policy is tried on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from ..engine.errors import MinesweeperError, PlacementError, UnsupportedBoardError
from ..engine.game import Game
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, cells_to_keep_clear
from ..placement.factory import PolicyDealer
from ..placement.hookspecs import PlacementRequest
from ..placement.policy import FAULTS, Policy, describe

RULES: tuple[FirstClick, ...] = ("safe", "opening")
ORDINARY = (Spec(9, 9, 10), Spec(16, 16, 40), Spec(30, 16, 99), Spec(5, 8, 6))
EXTREME = (
    Spec(1, 1, 0),
    Spec(1, 9, 2),
    Spec(9, 1, 2),
    Spec(4, 3, 0),
    Spec(3, 3, 8),
    Spec(5, 4, 11),
)
_MOST_EXAMPLES = 32


@dataclass(frozen=True)
class Trial:
    """One deal of one policy: all that it takes to reproduce a failure."""

    policy: Policy
    spec: Spec
    options: Mapping[str, object]
    first_click: FirstClick
    seed: str
    click: Position

    def game(self) -> Game:
        return Game(self.spec, self._dealer(), first_click=self.first_click)

    def request(self) -> PlacementRequest:
        return self._dealer().request(self.click, self.keep_clear)

    def deal(self) -> Layout:
        """The board that a fresh game gets."""
        game = self.game()
        game.reveal(*self.click)
        assert game.layout is not None
        return game.layout

    @property
    def keep_clear(self) -> frozenset[Position]:
        return cells_to_keep_clear(self.spec, self.first_click, self.click)

    @cached_property
    def layout(self) -> Layout:
        return self.deal()

    @cached_property
    def result(self) -> Literal["served", "refused", "failed"]:
        """Kept, because a refusal may have spent a whole search budget."""
        try:
            return "served" if self.layout else "failed"
        except UnsupportedBoardError:
            return "refused"
        except MinesweeperError:
            return "failed"

    @cached_property
    def proposed(self) -> list[Position]:
        """The mines as `place_mines` gives them, before any check or repair."""
        mines = self.policy.propose(self.request())
        return sorted(mines.mines) if isinstance(mines, Layout) else mines

    def _dealer(self) -> PolicyDealer:
        return PolicyDealer(self.spec, self.policy, self.seed, self.options, self.first_click)


def examples(policy: Policy, spec: Spec) -> list[Mapping[str, object]]:
    """The options that the policy wants tried on a board. None at all means that it skips it."""
    if policy.info.examples is None:
        return [{}]
    try:
        return [dict(options) for options in islice(policy.info.examples(spec), _MOST_EXAMPLES)]
    except FAULTS as error:
        raise PlacementError(
            f"{policy.label} is broken: examples raised {describe(error)}"
        ) from error


def rules_for(spec: Spec) -> tuple[FirstClick, ...]:
    room = spec.width * spec.height - min(spec.width, 3) * min(spec.height, 3)
    return RULES if spec.mines <= room else RULES[:1]


def standard_trials(policy: Policy) -> Iterator[Trial]:
    """Every board, example and first-click rule, from corners, edges and the centre."""
    seed = 0
    for spec in (*ORDINARY, *EXTREME):
        right, bottom = spec.width - 1, spec.height - 1
        x, y = spec.width // 2, spec.height // 2
        clicks = [(x, y), (0, 0), (right, y), (right, bottom), (x, 0)]
        if spec.width * spec.height > 100:  # Small boards find the same faults sooner.
            clicks = clicks[:2]
        for options in examples(policy, spec):
            for rule in rules_for(spec):
                for click in dict.fromkeys(clicks):
                    seed += 1
                    yield Trial(policy, spec, options, rule, str(seed), Position(*click))
