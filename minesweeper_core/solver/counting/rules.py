"""What one clue proves, and what two prove together. `Checker` has the same rules on bit sets."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias, TypeVar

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


_Cells = TypeVar("_Cells", bound=Collection[int])


def decided_by_one(
    need: int, cells: _Cells
) -> tuple[_Cells | tuple[()], _Cells | tuple[()]] | None:
    """The safe cells and the mines, if a clue needs none of its cells or all of them."""
    if not need:
        return cells, ()
    return ((), cells) if need == len(cells) else None


def decided_by_two(
    more: int, these: set[int], fewer: int, those: set[int]
) -> tuple[set[int], set[int]] | None:
    """The safe cells and the mines, if one clue needs more mines than another by as many cells as
    it alone touches.

    Those cells are mines. The first clue's other mines then satisfy the second, so the cells that
    only the second touches are safe.
    """
    if more - fewer != len(mines := these - those) or len(mines) == len(these) or these == those:
        return None
    return those - these, mines


def one_clue(clue: Clue) -> Deduction | None:
    decided = decided_by_one(clue.need, clue.cells)
    return decided and Deduction("one_clue", (clue,), *decided)


def two_clues(a: Clue, b: Clue) -> Deduction | None:
    """What two clues prove together, with `a` as the one that needs more; None if nothing."""
    if not 0 <= a.need - b.need >= len(a.cells) - len(b.cells):  # Most pairs end at this test.
        return None
    decided = decided_by_two(a.need, set(a.cells), b.need, set(b.cells))
    return decided and Deduction("two_clues", (a, b), sorted(decided[0]), sorted(decided[1]))


def only_in(a: Clue, b: Clue) -> list[int]:
    return [cell for cell in a.cells if cell not in b.cells]
