"""What a player can do."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Reveal:
    """Open a hidden cell."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Flag:
    """Put a flag on a hidden cell."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Unflag:
    """Take a flag off."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Chord:
    """Open the hidden neighbours of a number that has as many flags around it."""

    x: int
    y: int


Action: TypeAlias = Reveal | Flag | Unflag | Chord
