"""What kind of game the player chose."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ... import PRESETS, Game, Layout, PlacementError, Spec, UnknownPolicyError, flood, new_game
from ...engine.setup import FirstClick
from ...engine.strategies import RevealStrategy
from ...placement.registry import load_policy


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


def preset_name(spec: Spec) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == spec), None)


def given_layout(policy: str | None, options: Mapping[str, str]) -> Layout | None:
    """The layout among the options, if the policy is one that deals a given layout."""
    try:
        loaded = load_policy(policy)
    except (PlacementError, UnknownPolicyError):
        return None
    for key, option in loaded.fields.items():
        if loaded.info.given_layout and option.type is Layout and key in options:
            return Layout.from_text(options[key])
    return None
