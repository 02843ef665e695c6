"""When a guess is forced: the one definition, for `review` and `forgive` alike."""

from collections.abc import Iterable

from ..counting.budget import Budget
from ..counting.exact_count import ExactCount
from .fifty_fifties import FiftyFifties


def needless_guesses(count: ExactCount, cells: Iterable[int], budget: Budget) -> list[int]:
    """Those of these undecided cells that the player could have waited to learn more about.

    A guess is forced if no cell is provably safe, or if it lies in an unavoidable 50/50, or in a
    sealed region with no safe cell.
    """
    if not count.safe():
        return []
    settled = count.without_proved_cells(budget)
    fifty_fifties = FiftyFifties(settled, budget)
    return [c for c in cells if not (fifty_fifties.includes(c) or _is_sealed_off(settled, c))]


def _is_sealed_off(count: ExactCount, start: int) -> bool:
    """Whether no safe cell touches the region: all the undecided cells that bear on `start`.

    A cell bears on its neighbours, on its group, and, if its part of the board may hold more mines
    or fewer, on every other such part.
    """
    grid, totals = count.grid, count.totals
    varying = {
        group for group in totals.varying if sum(map(bool, totals.weights(group).values())) > 1
    }
    region, seen = [start], {start}
    groups_seen, shares_the_total = set(), False
    for cell in region:
        joining = grid.around(cell, grid.covered)
        if any(map(count.is_known_safe, joining)):
            return False
        group = count.group_of.get(cell)
        if group and group not in groups_seen:
            groups_seen.add(group)
            joining += group.cells
        if not shares_the_total and (not group or group in varying):
            shares_the_total = True
            joining += [other for group in varying for other in group.cells] + count.interior()
        for other in joining:
            if count.undecided[other] and other not in seen:
                seen.add(other)
                region.append(other)
    return True
