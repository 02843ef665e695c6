"""What one clue proves, what two prove together, and the names that players give to those.

Seeds of the `pattern` judge depend on which steps get which name, so that must not change.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..counting.clues import Clue

Rule: TypeAlias = Literal["one_clue", "two_clues", "group", "count"]
Pattern: TypeAlias = Literal["1-1", "1-2", "1-2-1", "1-2-2-1"]

# Each pattern's numbers. The longest come first, as they contain the 1-2.
_PATTERNS: dict[Pattern, list[int]] = {
    "1-2-2-1": [1, 2, 2, 1],
    "1-2-1": [1, 2, 1],
    "1-2": [1, 2],
    "1-1": [1, 1],
}


class MineCount(NamedTuple):
    """The mines left to find, and how many the board could hold if a conclusion were false."""

    left: int
    fewest: int = 0
    most: int = 0


class Deduction(NamedTuple):
    """A step before it is put into words. Its clues leave out the cells that were decided."""

    rule: Rule
    clues: tuple[Clue, ...]
    safe: Sequence[int] = ()
    mines: Sequence[int] = ()
    pattern: Pattern | None = None
    mine_count: MineCount | None = None
    """Only for the rule `count`."""

    @property
    def cells(self) -> list[int]:
        return [*self.safe, *self.mines]

    def about(self, cells: Collection[int]) -> "Deduction":
        """The same argument, with its conclusion cut down to these cells."""
        safe, mines = [c for c in self.safe if c in cells], [c for c in self.mines if c in cells]
        return Deduction(self.rule, self.clues, safe, mines, self.pattern, self.mine_count)


def one_clue(clue: Clue) -> Deduction | None:
    """A clue that needs no more mines clears its cells. One that needs them all fills them."""
    if not clue.need:
        return Deduction("one_clue", (clue,), clue.cells)
    if clue.need == len(clue.cells):
        return Deduction("one_clue", (clue,), (), clue.cells)
    return None


def two_clues(a: Clue, b: Clue) -> Deduction | None:
    """If `a` needs more mines than `b` by as many cells as only `a` touches, those are mines.

    Its other mines then satisfy `b`, so the cells that only `b` touches are safe.
    """
    if a.need < b.need:
        return None
    only_a = only_in(a, b)
    if a.need - b.need != len(only_a) or len(only_a) == len(a.cells):
        return None
    only_b = only_in(b, a)
    return Deduction("two_clues", (a, b), only_b, only_a) if only_a or only_b else None


def only_in(a: Clue, b: Clue) -> list[int]:
    return [cell for cell in a.cells if cell not in b.cells]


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
    """In a 1-2-1 or a 1-2-2-1, the cell of each 2 that the 1 beside it does not touch."""
    return sorted(only_in(line[1], line[0]) + only_in(line[-2], line[-1]))
