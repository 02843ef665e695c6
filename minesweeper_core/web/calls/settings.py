"""The theme, which the page shares with the terminal, and the page's own switches."""

from typing import Literal, TypeAlias, get_args

from ... import FormatError
from ...play.store import Settings
from ..sitting import Sitting

__all__ = ["habits", "set_habit", "set_theme", "theme"]

Habit: TypeAlias = Literal["question_marks", "flag_by_number", "sounds"]


def theme(sitting: Sitting) -> Literal["light", "dark"] | None:
    name = _settings(sitting).theme
    return None if name is None else "light" if name.endswith("light") else "dark"


def set_theme(sitting: Sitting, theme: Literal["light", "dark"]) -> None:
    sitting.notify(*sitting.store.remember(theme=theme))


def habits(sitting: Sitting) -> dict[str, bool]:
    chosen = _settings(sitting).habits
    return {name: chosen.get(name, False) for name in get_args(Habit)}


def set_habit(sitting: Sitting, name: Habit, is_on: bool) -> None:
    sitting.notify(*sitting.store.remember(habits={**_settings(sitting).habits, name: is_on}))


def _settings(sitting: Sitting) -> Settings:
    try:
        return sitting.store.settings()
    except FormatError:  # Damaged settings are reported when a new game starts.
        return Settings()
