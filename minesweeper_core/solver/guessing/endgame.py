"""Perfect play where few layouts are left, by a search of the game's tree.

A set of layouts is an int, with a bit for each. A layout is won once the numbers have ruled out all
the others. A dead cell, one that can show only one number, never helps with that.
"""

from collections.abc import Iterator, Sequence

from ..counting import sampling
from ..counting.budget import Budget
from ..counting.exact_count import ExactCount
from ..counting.groups import Group
from ..counting.totals import MineTotals

# The search recurses once for each cell that it opens, so the cells are limited too.
_MOST_LAYOUTS, _MOST_CELLS = 1500, 200

# A move: the layouts in which its cell is safe, those layouts split by the number that the cell
# shows, and the cell.
_Cell = tuple[int, list[int], int]


def sealed_regions(count: ExactCount, budget: Budget) -> Iterator[MineTotals]:
    """The sets of groups that hold a fixed total, and that touch no other undecided cell.

    Such a region neither tells the rest of the board anything nor learns anything from it.
    """
    seen: set[Group] = set()
    for first in sorted(count.totals.groups, key=lambda group: min(group.cells)):
        if first in seen:
            continue
        seen.add(first)
        groups, sealed = [first], True
        for group in groups:
            beside = {near for cell in group.cells for near in count.undecided_around(cell)}
            sealed = sealed and len(group.ways) == 1 and beside <= count.group_of.keys()
            joining = [other for other in count.groups_of(beside) if other not in seen]
            seen.update(joining)
            groups += joining
        if sealed:
            yield MineTotals(groups, 0, sum(min(group.ways) for group in groups), budget)


def solve(
    count: ExactCount, region: MineTotals, budget: Budget, safe: Sequence[int] = ()
) -> tuple[int, float] | None:
    """The best cell of a region, and the chance to clear it with the help of the `safe` cells.

    The region is the whole board or a sealed one. None if it is too large to try.
    """
    frontier = [cell for group in region.groups for cell in group.cells]
    if len(frontier) + region.interior + len(safe) > _MOST_CELLS:
        return None
    if (size := region.layout_count()) > _MOST_LAYOUTS:
        return None
    interior = count.interior() if region.interior else []
    in_play = sorted([*frontier, *interior, *safe], key=count.grid.flags_last)
    digits = {cell: bytearray(b"0" * size) for cell in in_play}
    budget.spend(size * len(digits) // 8)
    for layout, mines in enumerate(sampling.each(region, interior)):
        for cell in mines:
            digits[cell][layout] = ord("1")
    mined = {cell: int(column, 2) for cell, column in digits.items()}
    layouts = (1 << size) - 1
    cells = []
    for cell in mined:
        by_number = [layouts ^ mined[cell]]
        for near in count.undecided_around(cell):
            mine = mined[near]
            by_number = [
                same & ~mine | one_less & mine
                for same, one_less in zip([*by_number, 0], [0, *by_number], strict=True)
            ]
        cells.append((layouts ^ mined[cell], list(filter(None, by_number)), cell))
    wins, best = _GameTree(budget).best_move(layouts, cells, 0)
    if best is None:
        best = min(mined, key=lambda cell: mined[cell].bit_count())
    return best, wins / size


class _GameTree:
    """A search with pruning. A result above `alpha` is exact, and any other is an upper bound."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[int, tuple[int, bool]] = {}

    def best_move(self, layouts: int, cells: list[_Cell], alpha: int) -> tuple[int, int | None]:
        """The most layouts that can be won, and the cell to open; None if no cell can help."""
        self._budget.spend(len(cells))
        for safe, by_number, cell in cells:
            # A cell that is always safe and tells something is free, so try no other.
            if safe & layouts == layouts:
                parts = [part for shows in by_number if (part := shows & layouts)]
                if len(parts) > 1:
                    return self._wins_of(parts, layouts.bit_count(), cells, alpha), cell
        live = []
        for safe, by_number, cell in cells:
            safe &= layouts
            parts = [part for shows in by_number if (part := shows & layouts)]
            if len(parts) > 1:
                live.append((safe, parts, cell))
        live.sort(key=lambda cell: (cell[0].bit_count(), len(cell[1])), reverse=True)
        most, best = 1, None
        for safe, parts, cell in live:
            survivors = safe.bit_count()
            if survivors <= max(most, alpha):
                return max(most, survivors), best
            wins = self._wins_of(parts, survivors, live, max(most, alpha))
            if wins > most:
                most, best = wins, cell
        return most, best

    def _wins_of(self, parts: list[int], bound: int, cells: list[_Cell], alpha: int) -> int:
        """How many layouts can be won after a move. `parts` splits them by the number shown.

        `bound` is an upper bound on the result. It starts as the number of layouts in `parts`, and
        falls as each part is searched.
        """
        for part in sorted(parts, key=int.bit_count, reverse=True):
            size = part.bit_count()
            if size == 1 or bound <= alpha:
                break
            bound -= size
            wins, exact = self._known.get(part, (size, False))
            if not exact and bound + wins > alpha:
                wins, _ = self.best_move(part, cells, alpha - bound)
                self._known[part] = wins, bound + wins > alpha
            bound += wins
        return bound
