"""When a guess is forced: the one definition, for `review` and `forgive` alike."""

from collections import deque
from collections.abc import Iterable
from itertools import chain, filterfalse

from ...engine.grid import find_all
from ..counting.budget import Budget
from ..counting.exact_count import ExactCount
from .fifty_fifties import FiftyFifties


def needless_guesses(count: ExactCount, cells: Iterable[int], budget: Budget) -> list[int]:
    """Those of these undecided cells that the player could have waited to learn more about.

    A guess is forced if no cell is provably safe, or if it lies in an unavoidable 50/50, or in a
    sealed region with no safe cell.
    """
    if not count.safe:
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
    varying = [g for g in totals.varying if sum(map(bool, totals.weights(g).values())) > 1]
    # The interior may be vast, and is seldom reached, so it is listed lazily.
    interior = (cell for cell in find_all(count.undecided, 1) if cell not in count.group_of)
    sharing_the_total = chain((cell for group in varying for cell in group.cells), interior)
    region: set[int] = set()
    groups_taken = set()
    pending: deque[Iterable[int]] = deque([[start]])
    while pending:
        for cell in filterfalse(region.__contains__, pending.popleft()):
            region.add(cell)
            if any(map(count.is_known_safe, grid.around(cell, grid.covered))):
                return False
            if (group := count.group_of.get(cell)) not in groups_taken:
                groups_taken.add(group)
                pending.append(group.cells if group and group not in varying else sharing_the_total)
            pending.append(count.undecided_around(cell))
    return True
