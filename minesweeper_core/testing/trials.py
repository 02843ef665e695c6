"""The boards that a policy is tried on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..engine.errors import MinesweeperError, UnsupportedBoardError
from ..engine.game import Game
from ..engine.geometry import Position, Spec
from ..engine.layout import Layout
from ..engine.setup import FirstClick, cells_to_keep_clear, room_beside_an_opening
from ..placement.combination import Combination
from ..placement.dealers import PolicyDealer
from ..placement.hookspecs import PlacementRequest
from ..placement.policy import Policy
from .subject import Subject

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


@dataclass(frozen=True)
class Trial:
    """One deal of one policy: all that it takes to reproduce a failure."""

    policy: Policy | Combination
    spec: Spec
    options: Mapping[str, object]
    first_click: FirstClick
    seed: str
    click: Position

    def game(self) -> Game:
        return Game(self.spec, self._dealer(), first_click=self.first_click)

    def request(self, member: Policy) -> PlacementRequest:
        """What the policy, or this member of it, is first asked."""
        request = self._dealer().request(self.click, self.keep_clear)
        if isinstance(self.policy, Combination):
            return self.policy.request_for(member, request)
        return request

    @property
    def placer(self) -> Policy:
        return self.policy.placer if isinstance(self.policy, Combination) else self.policy

    @property
    def judges(self) -> list[Policy]:
        return [member for member in self.policy.members if member.judges]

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
    def error(self) -> MinesweeperError | None:
        """Why there is no layout. Kept, because a refusal may have spent a whole search budget."""
        try:
            _ = self.layout
        except MinesweeperError as error:
            return error
        return None

    @property
    def refused(self) -> bool:
        return isinstance(self.error, UnsupportedBoardError)

    @cached_property
    def proposed(self) -> list[Position]:
        """The mines as `place_mines` gives them, before any check or repair."""
        mines = self.placer.propose(self.request(self.placer))
        return sorted(mines.mines) if isinstance(mines, Layout) else mines

    @cached_property
    def placed(self) -> Layout:
        """The placer's first board, repaired, which no judge has seen."""
        return self.placer.deal(self.request(self.placer))

    def _dealer(self) -> PolicyDealer:
        return PolicyDealer(self.spec, self.policy, self.seed, self.options, self.first_click)


def rules_for(spec: Spec) -> tuple[FirstClick, ...]:
    return RULES if spec.mines <= room_beside_an_opening(spec) else RULES[:1]


def standard_trials(subject: Subject) -> Iterator[Trial]:
    """Every board, example and first-click rule, from corners, edges and the centre."""
    seed = 0
    extra = [Spec(30, 16, 100)] if subject.searches else []  # 99 mines cannot be symmetric.
    for spec in dict.fromkeys([*ORDINARY, *EXTREME, *extra, *subject.given_boards]):
        right, bottom = spec.width - 1, spec.height - 1
        x, y = spec.width // 2, spec.height // 2
        clicks = list(dict.fromkeys([(x, y), (0, 0), (right, y), (right, bottom), (x, 0)]))
        if spec.width * spec.height > 100:  # Small boards find the same faults sooner.
            clicks = clicks[:2]
        for options in subject.examples(spec):
            for rule in rules_for(spec):
                # A search is many deals, so its trials take the clicks in turn.
                for click in [clicks[seed % len(clicks)]] if subject.searches else clicks:
                    seed += 1
                    yield Trial(subject.policy, spec, options, rule, str(seed), Position(*click))
