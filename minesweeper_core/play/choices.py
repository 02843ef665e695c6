"""What kind of game the player chose."""

from collections.abc import Mapping

from .. import (
    PRESETS,
    Layout,
    MinesweeperError,
    Spec,
)
from ..placement import registry


def preset_name(spec: Spec) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == spec), None)


def members_of(policy: str | None) -> list[str]:
    """The registered names that a policy's name joins; none if one of them cannot be loaded."""
    try:
        return [member.prefix for member in registry.members_of(policy)]
    except MinesweeperError:
        return []


def given_layout(policy: str | None, options: Mapping[str, str]) -> Layout | None:
    """The layout among the options, if a member of the policy deals a given layout."""
    for member in registry.members_of(members_of(policy) or "random"):
        for key, option in member.fields.items():
            text = options.get(f"{member.prefix}.{key}", options.get(key))
            if member.info.given_layout and option.type is Layout and text is not None:
                return Layout.from_text(text)
    return None
