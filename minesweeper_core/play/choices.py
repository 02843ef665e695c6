"""What a game was made from: its preset, its policy's members, and any given layout."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple

from .. import (
    PRESETS,
    Action,
    FormatError,
    Game,
    Layout,
    MinesweeperError,
    Position,
    Reveal,
    Spec,
    placement,
)


def preset_name(spec: Spec) -> str | None:
    """The preset with this size and count, whatever the tiling."""
    return next(
        (name for name, preset in PRESETS.items() if astuple(preset) == astuple(spec)), None
    )


def loadable_members(policy: object) -> list[placement.Policy]:
    """The policies that a name joins; none if one of them cannot be loaded."""
    try:
        return placement.members_of(policy)
    except MinesweeperError:
        return []


def policy_title(policy: str) -> str:
    """A policy's name for a player. A member from a file goes by its summary."""
    summaries = {member.prefix: member.info.summary for member in loadable_members(policy)}
    return "+".join(
        summaries.get(name) or "a policy of its own" if name.endswith(".py") else name
        for name in policy.split("+")
    )


def member_names(policy: object) -> list[str]:
    return [member.prefix for member in loadable_members(policy)]


def members_from_form(base: str, judges: list[str], before: object) -> list[str]:
    """The policy names to combine, from the base policy and the judges chosen in a form.

    `random` is dropped if there are judges, since a judge alone may lay the mines faster. It stays
    if the choice still matches `before`, the policy that the form showed at first.
    """
    members = list(dict.fromkeys([base, *judges]))
    if len(members) == 1 or set(members) == set(member_names(before)):
        return members
    return [name for name in members if name != "random"]


def given_layout(policy: object, options: Mapping[str, str]) -> Layout | None:
    """The layout among the options, if a member of the policy deals a given layout."""
    for member in loadable_members(policy):
        for key, option in member.fields.items():
            text = options.get(f"{member.prefix}.{key}", options.get(key))
            if member.info.given_layout and option.type is Layout and text is not None:
                return Layout.from_text(text)
    return None


def is_given(game: Game) -> bool:
    """Whether the mines came from a layout, or from a host in a way that cannot be repeated."""
    setup = game.setup
    try:
        return setup.policy is None or given_layout(setup.policy, setup.options) is not None
    except FormatError:
        return True


def differs_from_given(game: Game) -> bool:
    """Whether the game was given a layout, and has another."""
    try:
        given = given_layout(game.setup.policy, game.setup.options)
    except FormatError:
        return False
    return given is not None and game.layout is not None and str(game.layout) != str(given)


def first_reveal(game: Game) -> Position | None:
    """The cell that the board was dealt for. A game that starts from a position has none."""
    return None if game.opened_at_start else first_reveal_among(game.history)


def first_reveal_among(actions: Iterable[Action]) -> Position | None:
    return next((Position(move.x, move.y) for move in actions if isinstance(move, Reveal)), None)
