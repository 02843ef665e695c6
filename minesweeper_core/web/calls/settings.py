"""The settings that the page shares with the terminal."""

from typing import Literal

from ... import FormatError
from ..sitting import Sitting

__all__ = ["set_theme", "theme"]


def theme(sitting: Sitting) -> Literal["light", "dark"] | None:
    try:
        name = sitting.store.settings().theme
    except FormatError:  # A new game says what is wrong with the settings.
        return None
    return None if name is None else "light" if name.endswith("light") else "dark"


def set_theme(sitting: Sitting, theme: Literal["light", "dark"]) -> None:
    sitting.notify(*sitting.store.remember(theme=theme))
