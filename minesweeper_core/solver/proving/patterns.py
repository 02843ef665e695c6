"""The names that players give to two-clue steps on squares.

Seeds of the `pattern` judge depend on which steps get which name, so that must not change.
"""

from collections.abc import Mapping, Sequence

from ..counting.clues import Clue
from ..counting.rules import Deduction, Pattern, only_in

# Each pattern's numbers. The longest come first, as they contain the 1-2.
_PATTERNS: dict[Pattern, list[int]] = {
    "1-2-2-1": [1, 2, 2, 1],
    "1-2-1": [1, 2, 1],
    "1-2": [1, 2],
    "1-1": [1, 1],
}


def with_pattern(pair: Deduction, clues: Mapping[int, Clue], stride: int) -> Deduction:
    """A two-clue step under its name, if its clues stand side by side along a straight wall.

    A 1-2 that is the end of a 1-2-1 or a 1-2-2-1 becomes the whole of that.
    """
    a, b = pair.clues
    along = a.at - b.at
    if b.need != 1 or abs(along) not in (1, stride):
        return pair
    across = stride if abs(along) == 1 else 1
    side = across if a.cells[0] - a.at - across in (-along, 0, along) else -across
    wall: list[Clue] = []
    while len(wall) < 4 and (clue := clues.get(b.at + len(wall) * along)):
        if any(cell - clue.at - side not in (-along, 0, along) for cell in clue.cells):
            break
        wall.append(clue)
    for name, numbers in _PATTERNS.items():
        line = wall[: len(numbers)]
        if [clue.need for clue in line] != numbers:
            continue
        if len(line) == 2:
            return pair._replace(pattern=name)
        line.sort()
        mines = mines_of_long_pattern(line)
        safe = sorted({cell for clue in line for cell in clue.cells}.difference(mines))
        return Deduction("two_clues", tuple(line), safe, mines, name)
    return pair


def mines_of_long_pattern(line: Sequence[Clue]) -> list[int]:
    """The mines of a 1-2-1 or a 1-2-2-1: the cells that a 2 touches and a 1 beside it does not."""
    return sorted(only_in(line[1], line[0]) + only_in(line[-2], line[-1]))
