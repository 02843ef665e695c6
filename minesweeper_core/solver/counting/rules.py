"""What one clue proves, and what two prove together. `Checker` has the same rules on bit sets."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .clues import Clue

Rule: TypeAlias = Literal["one_clue", "two_clues", "group", "count"]
Pattern: TypeAlias = Literal["1-1", "1-2", "1-2-1", "1-2-2-1"]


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
