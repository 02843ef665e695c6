"""A kind of game."""

from dataclasses import dataclass, field

from .. import FirstClick, Game, RevealStrategy, Spec, flood, new_game


@dataclass(frozen=True, slots=True)
class Choices:
    """What to ask of `new_game`."""

    spec: Spec
    policy: str = "random"
    options: dict[str, str] = field(default_factory=dict)
    first_click: FirstClick = "safe"

    def game(self, seed: str | None, reveal: RevealStrategy = flood) -> Game:
        return new_game(
            self.spec.width,
            self.spec.height,
            self.spec.mines,
            policy=self.policy,
            seed=seed,
            options=self.options,
            first_click=self.first_click,
            reveal=reveal,
        )
