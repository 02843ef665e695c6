"""What a player can do."""

from dataclasses import dataclass
from typing import TypeAlias

from .arguments import whole


@dataclass(frozen=True, slots=True)
class _AtCell:
    """The base of the actions: a cell's x and y. Actions of different classes are never equal."""

    x: int
    y: int

    def __post_init__(self) -> None:
        if type(self.x) is not int or type(self.y) is not int:
            object.__setattr__(self, "x", whole(self.x, "x"))
            object.__setattr__(self, "y", whole(self.y, "y"))


class Reveal(_AtCell):
    """Open a hidden cell."""

    __slots__ = ()


class Flag(_AtCell):
    """Put a flag on a hidden cell."""

    __slots__ = ()


class Unflag(_AtCell):
    """Take a flag off."""

    __slots__ = ()


class Chord(_AtCell):
    """Open the hidden neighbours of a number that has as many flags around it."""

    __slots__ = ()


Action: TypeAlias = Reveal | Flag | Unflag | Chord
