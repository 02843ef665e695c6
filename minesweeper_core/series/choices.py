"""A kind of game, and the seeds of a series of such games."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from ..engine.game import Game
from ..engine.geometry import Spec
from ..engine.setup import FirstClick
from ..engine.strategies import RevealStrategy, flood
from ..placement import load_policy, policy_files, portable
from ..placement.dealers import PolicyDealer


@dataclass(frozen=True)
class Choices:
    """A kind of game: the board's spec, policy, options and rule for the first click.

    The policy is loaded only once, when the first game is made.
    """

    spec: Spec
    policy: Any = "random"
    """A name, a module, an object, or a list of them."""
    options: Mapping[str, Any] = field(default_factory=dict)
    first_click: FirstClick = "safe"

    @classmethod
    def checked(
        cls, spec: Spec, policy: object, options: Mapping[str, Any] | None, first_click: FirstClick
    ) -> Self:
        """`Choices` from a host's arguments. Raises for whatever `new_game` would refuse."""
        if options is None or isinstance(options, Mapping):
            options = dict(options or {})  # A copy: the host may change its dict later.
        choices = cls(spec, policy, options, first_click)
        choices.game(0)
        return choices

    def game(self, seed: int | str | None, reveal: RevealStrategy = flood) -> Game:
        dealer = PolicyDealer(self.spec, self._loaded, seed, self.options, self.first_click)
        return Game(self.spec, dealer, first_click=self.first_click, reveal=reveal)

    @cached_property
    def _loaded(self) -> Any:
        return load_policy(self.policy)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # The name of a policy that was loaded from a file means nothing in another process.
        is_installed = isinstance(self.policy, str) and not policy_files()
        policy = self.policy if is_installed else portable(self._loaded)
        return type(self), (self.spec, policy, dict(self.options), self.first_click)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def nth_seed(seed: str, number: int) -> str:
    """The seed of board `number`, from 0, in the series that starts with `seed`."""
    return f"{seed}/{number}" if number else seed
